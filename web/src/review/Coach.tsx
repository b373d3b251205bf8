import { Button } from "../parts/Button";
import { Select } from "../parts/Fields";
import type { Advice } from "../protocol";
import { comparison } from "../table/second-try";
import { instruction, points, reason, whatWasPlayed } from "../words/coach";
import { list, named, percent, Say, sentences, t, words } from "../words/phrase";
import "./coach.css";
import { FittingLesson } from "./FittingLesson";
import type { Place } from "./place";

const seatsOf = (decisions: Advice[]) => [...new Set(decisions.map(({ seat }) => seat))];

const moveOf = ({ narrator }: Place, { seat, question }: Advice, move: string) =>
  instruction(narrator, seat, move, question === "call");

const chose = ({ narrator }: Place, { turn, seat, played, question }: Advice) =>
  words("coach.chose", { turn, move: whatWasPlayed(narrator, seat, played, question === "call") });

/** The coach's word on the decisions of one turn. It says "you" to each player, so all but the coached one are folded away. */
export function Decisions(place: Place) {
  const { review, narrator, step, viewer, coached } = place;
  const decisions = review.advice.filter(
    ({ turn, seat, stand_in }) => turn === step && (viewer ?? seat) === seat && !stand_in,
  );
  const sound = decisions.filter(({ sound }) => sound);
  const costly = decisions.filter(({ costly }) => costly);
  const corrected = seatsOf(costly);
  // A loss that the coach cannot explain gets neither blame nor praise.
  const names = seatsOf(decisions).filter((seat) => decisions.every((own) => own.seat !== seat || own.sound));
  const unlucky = review.gambles.filter(({ move, came_off }) => !came_off && sound.some((own) => own.move === move));
  const others = corrected.filter((seat) => seat !== coached);
  const correctionsFor = (seat: number) =>
    costly
      .filter((advice) => advice.seat === seat)
      .map((advice) => <Correction key={advice.move} {...place} advice={advice} />);
  return (
    <>
      {correctionsFor(coached)}
      {sound
        .filter(({ seat, comment }) => seat === coached && comment.length > 0)
        .map(({ move, comment }) => (
          <p key={move} class="point">
            <Say text={words("coach.praise", { habit: reason(narrator, comment) })} />
          </p>
        ))}
      {names.length > 0 && (
        <p class="sound">
          <Say
            text={sentences(
              words("coach.sound", { names: list(names.map(narrator.name)) }),
              ...unlucky.map(({ seat, chance }) =>
                words("coach.unlucky", { name: narrator.name(seat), chance: percent(chance) }),
              ),
            )}
          />
        </p>
      )}
      {others.map((seat) => (
        <details key={`${step} ${seat}`} class="for-another">
          <summary>
            <Say text={words("coach.other", { name: narrator.name(seat) })} />
          </summary>
          {correctionsFor(seat)}
        </details>
      ))}
    </>
  );
}

function Correction({ advice, ...place }: Place & { advice: Advice }) {
  const { review, narrator, retry, tried } = place;
  const lucky = review.gambles.find(({ move, came_off }) => came_off && move === advice.move);
  return (
    <div class="correction" data-decision={advice.move} tabIndex={-1}>
      <p>
        <b class="cost">{t("coach.cost", { points: points(advice.loss) })}</b>{" "}
        <Say
          text={sentences(
            words("coach.played", { name: narrator.name(advice.seat), move: moveOf(place, advice, advice.played) }),
            advice.comment.length > 0 && reason(narrator, advice.comment),
            lucky && words("coach.lucky", { chance: percent(lucky.chance) }),
          )}
        />
      </p>
      <p>
        <b>
          <Say text={words("coach.better", { move: moveOf(place, advice, advice.best) })} />
        </b>{" "}
        <Say text={reason(narrator, advice.reason)} />
      </p>
      {tried?.second && tried.move === advice.move && (
        <p class="point">
          <Say text={comparison(tried)} />
        </p>
      )}
      <Button icon="play" onClick={() => retry(advice)}>
        {t("coach.retry")}
      </Button>
    </div>
  );
}

export const NoCoach = () => (
  <section class="coach">
    <h2>{t("coach")}</h2>
    <p>{t("coach.tutorial")}</p>
  </section>
);

type CoachProps = Place & { onChoose: (seat: number) => void; onShow: (advice: Advice) => void };

/** One player's game in a few lines, and the moments that cost them most. */
export function Coach({ onChoose, onShow, ...place }: CoachProps) {
  const { review, viewer, coached } = place;
  const summary = review.summaries[coached];
  if (!summary) return null;
  const { moments, ...figures } = summary;
  return (
    <section class="coach points">
      <header>
        <h2>{t("coach")}</h2>
        {viewer === null && (
          <Select<number>
            label={t("coach.player")}
            value={coached}
            options={review.players.map((name, seat) => [seat, t("coach.for", { name: named(name) })])}
            onChange={onChoose}
          />
        )}
      </header>
      <p>
        <Say
          text={sentences(
            words(figures.decisions ? "coach.summary" : "coach.summary.none", figures),
            figures.gambles > 0 && words("coach.luck", figures),
          )}
        />
      </p>
      {moments
        .flatMap((move) => review.advice.filter((advice) => advice.move === move))
        .map((advice) => (
          <button key={advice.move} type="button" onClick={() => onShow(advice)}>
            <span>
              <Say text={chose(place, advice)} />
            </span>
            <span class="cost">{t("coach.cost", { points: points(advice.loss) })}</span>
          </button>
        ))}
      <FittingLesson advice={review.advice.find(({ move }) => move === moments[0])} />
      {moments.length > 0 && <p class="note">{t("coach.about")}</p>}
    </section>
  );
}
