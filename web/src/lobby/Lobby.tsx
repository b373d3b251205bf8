import { useEffect, useState } from "preact/hooks";
import { Bar } from "../menu/Bar";
import { Invitation } from "../menu/Invitation";
import { LastReview } from "../menu/LastReview";
import { Button } from "../parts/Button";
import { useTitle } from "../parts/hooks";
import { Sheet } from "../parts/Sheet";
import { TextForm } from "../parts/TextForm";
import { once } from "../parts/taps";
import { AwaitHost } from "../people/TakeOver";
import { COURTIERS, PLAYERS } from "../protocol";
import { useTable } from "../table/client";
import { nameFor } from "../words/names";
import { t } from "../words/phrase";
import { Arrivals } from "./Arrivals";
import { HouseRules } from "./HouseRules";
import "./lobby.css";
import { Settings } from "../menu/Settings";
import { Players } from "../people/Players";

export function Lobby() {
  const table = useTable();
  const { state, isHost } = table;
  const oneDevice = !state.invitation || state.private;

  const missing = PLAYERS.least - state.players.length;
  const isScreen = state.me === null;
  const invitation = !oneDevice && (
    <section class="panel">
      <h2>{t("invite.title")}</h2>
      {isHost && <Arrivals />}
      <Invitation bare={isScreen} />
    </section>
  );
  useTitle(t("title"));

  return (
    <div class={`lobby ${isScreen ? "screen" : isHost ? "hosting" : ""}`}>
      <Bar title={t("title")} />
      <main>
        <div>
          {(isHost || isScreen) && invitation}
          <section class="panel">
            <h2>{t("players.title", { count: state.players.length, most: PLAYERS.most })}</h2>
            {isHost && <p class="note">{t("players.order")}</p>}
            <Players />
            {isHost && <AddPlayer oneDevice={oneDevice} />}
            <LastReview />
          </section>
          {!isHost && <HouseRules />}
        </div>
        {!isScreen && (
          <div>
            {isHost ? <HouseRules /> : invitation}
            <section class="panel">
              <h2>{t("settings.title")}</h2>
              <Settings />
            </section>
          </div>
        )}
      </main>
      <footer>
        {isHost ? (
          <div class="row">
            <AddBot />
            <Button
              kind="gold"
              icon={missing > 0 ? undefined : "play"}
              disabled={missing > 0}
              onClick={once(() => table.send({ type: "start" }))}
            >
              {missing > 0 ? t("lobby.missing", { count: missing }) : t("lobby.start")}
            </Button>
          </div>
        ) : (
          <AwaitHost what="start" />
        )}
      </footer>
    </div>
  );
}

/** It is in the footer because, on a phone, the invitation pushes the list of players out of sight. */
function AddBot() {
  const table = useTable();
  const { players } = table.state;
  const level = COURTIERS.find((free) => players.every(({ bot }) => bot !== free)) ?? "easy";
  return (
    <Button
      icon="bot"
      disabled={players.length >= PLAYERS.most}
      onClick={once(() => table.send({ type: "add_bot", level, name: nameFor(level, []) }))}
    >
      {t("players.add_bot")}
    </Button>
  );
}

function AddPlayer({ oneDevice }: { oneDevice: boolean }) {
  const table = useTable();
  const { players, seats } = table.state;
  const [naming, setNaming] = useState(false);
  const isFull = players.length >= PLAYERS.most;
  const addPlayer = (typed: string) => void table.send({ type: "add_player", name: typed });
  // The form stays until the table has taken the name, so a refusal loses nothing.
  useEffect(() => setNaming(false), [seats.length]);

  return (
    <div class="row">
      <Button kind={oneDevice ? "gold" : "plain"} icon="plus" disabled={isFull} onClick={() => setNaming(true)}>
        {t(oneDevice ? "players.add" : "players.add_here")}
      </Button>
      {naming && (
        <Sheet title={t("players.add")} onClose={() => setNaming(false)}>
          <p>{t("players.add.about")}</p>
          <TextForm kind="name" label={t("name.theirs")} action={t("players.add.go")} onSubmit={addPlayer} />
        </Sheet>
      )}
    </div>
  );
}
