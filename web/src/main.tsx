import "@fontsource-variable/vazirmatn";
import "@fontsource/lalezar";
import { render } from "preact";
import "./theme.css";
import { go, readCode, route } from "./device/route";
import { Home } from "./home/Home";
import { Toasts } from "./parts/Toasts";
import { ReviewPage } from "./review/ReviewPage";
import { TablePage } from "./sitting/TablePage";

function Page() {
  const table = route.value.get("table");
  const review = route.value.get("review");
  const watching = route.value.has("watch");
  if (table !== null) return <TablePage key={`${table} ${watching}`} code={readCode(table)} watching={watching} />;
  return review === null ? <Home /> : <ReviewPage key={review} id={review} onBack={() => go("")} />;
}

render(
  <>
    <Page />
    <Toasts />
  </>,
  document.getElementById("app") as HTMLElement,
);
