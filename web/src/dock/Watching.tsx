import { Button } from "../parts/Button";
import { IconButton } from "../parts/Icon";
import { REACTIONS } from "../protocol";
import { toggleChat } from "../table/chat";
import { useTable } from "../table/client";
import { named, Say, t, words } from "../words/phrase";
import { KeepPassing } from "./Answers";
import "./reactions.css";

export function Watching() {
  const table = useTable();
  const { state, playback, narrator, hasStandIn } = table;

  const awaited =
    playback.idle.value && state.seats.length > 0 && state.awaited !== state.me && table.player(state.awaited);
  const mayStandIn = awaited && (table.isHost || state.host_away || state.awaited === state.host);
  const before = playback.log.value.findLast(
    ({ type }) => type !== "turn" && !(type === "claimed" && playback.idle.value),
  );
  const note = hasStandIn
    ? words("stand_in.note")
    : state.me !== null && state.seat === null
      ? words(table.player(state.me)?.plays_next ? "join.late" : "join.no_seat")
      : before && narrator.scene(before);
  return (
    <>
      <p class="aside">{note && <Say text={note} />}</p>
      <Reactions />
      <div class="row slim">
        {hasStandIn ? (
          <Button kind="gold" onClick={() => table.send({ type: "back" })}>
            {t("stand_in.back")}
          </Button>
        ) : mayStandIn ? (
          <Button icon="bot" onClick={() => table.send({ type: "stand_in", player: awaited.id })}>
            {t("stand_in.offer", { name: named(awaited.name) })}
          </Button>
        ) : (
          // The status is ahead of the screen, so hiding this once it is "over" would give the verdict away.
          state.seats.length === 1 && !playback.cards.value && <KeepPassing />
        )}
        {playback.isFarBehind.value ? (
          <Button kind="quiet" onClick={playback.skip}>
            {t("skip")}
          </Button>
        ) : (
          state.me !== null &&
          !mayStandIn && (
            <Button
              kind="quiet"
              icon="hurry"
              disabled={playback.idle.value && !table.setsPace}
              onClick={playback.hurry}
            >
              {t("hurry")}
            </Button>
          )
        )}
      </div>
    </>
  );
}

export function Reactions() {
  const table = useTable();
  if (!table.state.seats.length || !table.hasCompany) return null;
  return (
    <fieldset class="reactions" aria-label={t("reactions")}>
      {REACTIONS.map((reaction) => (
        <button key={reaction} type="button" onClick={() => table.send({ type: "react", reaction })}>
          {t(`reaction.${reaction}`)}
        </button>
      ))}
      {table.chat && <IconButton name="chat" label={t("chat.write")} onClick={toggleChat} />}
    </fieldset>
  );
}
