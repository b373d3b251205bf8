import { Button } from "../parts/Button";
import { REACTIONS } from "../protocol";
import { useSitting } from "../sitting/sitting";
import { Say, t, words } from "../words/phrase";
import { KeepPassing } from "./Answers";
import "./reactions.css";

/** More scenes than this behind the table, and the player is offered a jump to the present. */
const FAR_BEHIND = 12;

export function Watching() {
  const sitting = useSitting();
  const { state, director, narrator, isWarm } = sitting;

  const before = director.log.value.findLast(
    ({ type }) => type !== "turn" && !(type === "claimed" && director.idle.value),
  );
  const note = isWarm
    ? words("warm.note")
    : state.me !== null && state.seat === null
      ? words("join.late")
      : before && narrator.scene(before);
  return (
    <>
      <p class="aside">{note && <Say text={note} />}</p>
      <Reactions />
      <div class="row slim">
        {isWarm ? (
          <Button kind="gold" onClick={() => sitting.send({ type: "back" })}>
            {t("warm.back")}
          </Button>
        ) : (
          state.seats.length === 1 && state.status === "playing" && <KeepPassing />
        )}
        {director.queue.value.length > FAR_BEHIND && (
          <Button kind="quiet" onClick={director.skip}>
            {t("skip")}
          </Button>
        )}
      </div>
    </>
  );
}

export function Reactions() {
  const sitting = useSitting();
  const { players, seats } = sitting.state;
  const hasCompany = players.some((player, seat) => !player.bot && !seats.includes(seat));
  if (!seats.length || !hasCompany) return null;
  return (
    <fieldset class="reactions" aria-label={t("reactions")}>
      {REACTIONS.map((reaction) => (
        <button key={reaction} type="button" onClick={() => sitting.send({ type: "react", reaction })}>
          {t(`reaction.${reaction}`)}
        </button>
      ))}
    </fieldset>
  );
}
