import { Button } from "../parts/Button";
import { useSitting } from "../sitting/sitting";
import { Say, t, words } from "../words/phrase";
import { HintButton } from "./HintButton";
import { reason } from "./reason";

/** A sealed question: a challenge, or the King's call. A shared device asks the room once, in the open. */
export function Answers() {
  const sitting = useSitting();
  const choosing = sitting.choosing.value;
  if (!choosing) return null;
  const { question, seats, moves } = choosing.prompt;
  const isChallenge = question === "challenge";
  const move = isChallenge ? "challenge" : "yes-sir";
  const kind = isChallenge ? "red" : "gold";
  const hint = choosing.hint.value;
  const help = (hint && reason(sitting.state, hint)) || words(`answer.${move}.about`);
  const pass = (
    <Button move="pass" disabled={!moves.includes("pass")} onClick={() => choosing.answer("pass")}>
      {t(sitting.isShared ? "answer.nobody" : isChallenge ? "answer.pass" : "answer.silent")}
    </Button>
  );

  if (sitting.isShared) {
    return (
      <>
        <div class="row people">
          {seats.map((seat) => (
            <Button key={seat} kind={kind} move={move} onClick={() => choosing.answer(move, seat)}>
              <Say text={sitting.narrator.name(seat)} />
            </Button>
          ))}
        </div>
        {pass}
      </>
    );
  }
  return (
    <>
      {!sitting.state.lesson && (
        <p class="aside">
          <Say text={help} />
        </p>
      )}
      <div class="row answers">
        {pass}
        <Button kind={kind} move={move} onClick={() => choosing.answer(move)}>
          {t(`answer.${move}`)}
        </Button>
      </div>
      <div class="row slim">
        {isChallenge && <KeepPassing />}
        <HintButton />
      </div>
    </>
  );
}

export function KeepPassing() {
  const sitting = useSitting();
  const { passing, lesson } = sitting.state;
  return (
    !lesson && (
      <Button
        kind="quiet"
        icon={passing ? "tick" : undefined}
        pressed={passing}
        onClick={() => sitting.send({ type: "keep_passing", on: !passing })}
      >
        {t("answer.keep_passing")}
      </Button>
    )
  );
}
