import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { route } from "../device/route";
import { Bar } from "../game/Bar";
import { botNames } from "../net/api";
import { Button } from "../parts/Button";
import { Sheet } from "../parts/Sheet";
import { TextForm } from "../parts/TextForm";
import { MAX_PLAYERS } from "../protocol";
import { useSitting } from "../sitting/sitting";
import { language } from "../words/language";
import { named, Say, t, words } from "../words/phrase";
import { Invitation } from "./Invitation";
import "./lobby.css";
import { Players } from "./Players";
import { Settings } from "./Settings";

const MIN_PLAYERS = 3;

export function Lobby() {
  const sitting = useSitting();
  const { state, isHost, host } = sitting;
  const oneDevice = route.value.has("one-device");

  const missing = MIN_PLAYERS - state.players.length;
  const isScreen = state.me === null;
  const isGuest = !isHost && !isScreen;
  const invitation = !oneDevice && (
    <section class="panel">
      <h2>{t("invite.title")}</h2>
      <Invitation bare={isScreen} />
    </section>
  );
  useEffect(() => {
    document.title = t("title");
  }, [language.value]);

  return (
    <div class={`lobby ${isScreen ? "screen" : ""}`}>
      <Bar title={t("title")} />
      <main>
        <div>
          {!isGuest && invitation}
          <section class="panel">
            <h2>{t("players.title", { count: state.players.length, most: MAX_PLAYERS })}</h2>
            {isHost && <p class="note">{t("players.order")}</p>}
            <Players />
            {isHost && <Additions oneDevice={oneDevice} />}
          </section>
          {isGuest && invitation}
        </div>
        {!isScreen && (
          <section class="panel">
            <h2>{t("settings.title")}</h2>
            <Settings />
          </section>
        )}
      </main>
      <footer>
        {isHost ? (
          <Button kind="gold" icon="play" disabled={missing > 0} onClick={() => sitting.send({ type: "start" })}>
            {missing > 0 ? t("lobby.missing", { count: missing }) : t("lobby.start")}
          </Button>
        ) : (
          <p role="status">
            <Say text={words("lobby.waiting", { name: named(host?.name ?? "") })} />
          </p>
        )}
      </footer>
    </div>
  );
}

function Additions({ oneDevice }: { oneDevice: boolean }) {
  const sitting = useSitting();
  const { players } = sitting.state;
  const naming = useSignal(false);
  const isFull = players.length >= MAX_PLAYERS;
  const name = botNames().find((free) => players.every((player) => player.name !== free));
  const ask = (on: boolean) => () => {
    naming.value = on;
  };

  function addPlayer(typed: string) {
    naming.value = !sitting.send({ type: "add_player", name: typed });
  }

  return (
    <div class="row">
      <Button icon="bot" disabled={isFull} onClick={() => sitting.send({ type: "add_bot", level: "easy", name })}>
        {t("players.add_bot")}
      </Button>
      <Button kind={oneDevice ? "gold" : "plain"} icon="plus" disabled={isFull} onClick={ask(true)}>
        {t(oneDevice ? "players.add" : "players.add_here")}
      </Button>
      {naming.value && (
        <Sheet title={t("players.add")} onClose={ask(false)}>
          <p>{t("players.add.about")}</p>
          <TextForm kind="name" label={t("name.theirs")} action={t("players.add.go")} onSubmit={addPlayer} />
        </Sheet>
      )}
    </div>
  );
}
