import "@fontsource-variable/vazirmatn";
import "@fontsource/lalezar";
import { render, type VNode } from "preact";
import "./theme.css";
import { effect } from "@preact/signals";
import { TablePage } from "./app/TablePage";
import "./app/half-space";
import { watchTextSize } from "./app/large-text";
import { go, openPanels, readCode, readReview, route, withReview } from "./device/route";
import { openStore, refresh, refusedChanges } from "./device/store";
import { BackendStatus } from "./home/Cover";
import { Home } from "./home/Home";
import { Ladder } from "./home/Ladder";
import { LessonsPage } from "./lessons/LessonsPage";
import { keepFocusNear } from "./parts/focus";
import { Toasts } from "./parts/Toasts";
import { YourGames } from "./profile/YourGames";
import { DrillPage } from "./puzzle/DrillPage";
import { PuzzlePage } from "./puzzle/PuzzlePage";
import { ReviewPage } from "./review/ReviewPage";
import { httpTransport, retries } from "./transport/http";
import { type Transport, TransportContext } from "./transport/transport";
import { language, phrases } from "./words/language";
import { words } from "./words/phrase";
import { toast } from "./words/toast";

function Page() {
  const table = route.value.get("table");
  const review = route.value.get("review");
  const puzzle = route.value.get("puzzle");
  const watching = route.value.has("watch");
  if (table !== null) return <TablePage key={`${table} ${watching}`} code={readCode(table)} watching={watching} />;
  if (review !== null) return <ReviewPage key={review} id={readReview(review)} onBack={() => go(withReview(null))} />;
  if (route.value.has("replay"))
    return <ReviewPage key={location.hash} id="" fragment={location.hash} onBack={() => go("")} />;
  if (puzzle !== null) return <PuzzlePage key={puzzle} id={puzzle} />;
  if (route.value.has("lessons")) return <LessonsPage name={route.value.get("lessons")} />;
  if (route.value.has("drill")) return <DrillPage />;
  if (route.value.has("ladder")) return <Ladder />;
  if (route.value.has("games")) return <YourGames />;
  return <Home />;
}

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dir = phrases.value["language.direction"];
});

effect(() => void document.body.classList.toggle("has-sheet", openPanels.value.length > 0));

refusedChanges.subscribe((count) => count && toast(words("games.no_storage")));

const app = document.getElementById("app") as HTMLElement;
keepFocusNear(app);
watchTextSize();
const storeOpened = openStore();

async function show(transport: Transport, status: VNode | null, dialogs?: VNode): Promise<void> {
  await storeOpened;
  route.subscribe(refresh); // The pocket app's worker also writes.
  render(
    <TransportContext.Provider value={transport}>
      <BackendStatus.Provider value={status}>
        <Page />
      </BackendStatus.Provider>
      {dialogs}
      <Toasts />
    </TransportContext.Provider>,
    app,
  );
}

// Not IS_POCKET: the bundler must see the condition here, or it would build the worker for the served client too.
if (import.meta.env.MODE === "site") {
  storeOpened
    .then(() => import("./pocket/app"))
    .then(({ transport, Status, Dialogs }) => show(transport, <Status />, <Dialogs />));
} else {
  retries.subscribe((count) => count && toast(words("error.retrying")));
  show(httpTransport, null);
}
