import { Portrait } from "../parts/Art";
import type { Award, Character, TurningPoint } from "../protocol";
import { instruction } from "../words/coach";
import { number, percent, Say, t, type Words, words } from "../words/phrase";
import type { Place } from "./place";

const PORTRAITS: Record<Award["kind"], Character> = {
  comeback: "peasant",
  liar: "thief",
  detector: "sheriff",
  honest: "peasant",
  pickpocket: "thief",
  gambler: "king",
  dervish: "minister",
  doubter: "executioner",
};

export function pointInWords({ review, narrator }: Place, { turn, kind, seat, move }: TurningPoint): Words {
  const chance = (step: number) => percent(review.turns[step]?.chances[seat] ?? 0);
  const next = narrator.name((seat + 1) % review.players.length);
  const isCall = review.advice.some((each) => each.turn === turn && each.seat === seat && each.played === "yes-sir");
  return words(`point.${kind}`, {
    name: narrator.name(seat),
    next,
    winner: narrator.name(review.winners[0] ?? 0),
    before: chance(turn - 1),
    after: chance(turn),
    move: move ? instruction(narrator, seat, move, isCall) : "",
  });
}

export function TurningPoints(place: Place) {
  const { review, seek } = place;
  if (!review.turning_points.length) return null;
  return (
    <section class="points">
      <h2>{t("review.points")}</h2>
      {review.turning_points.map((point) => (
        <button type="button" onClick={() => seek(point.turn)}>
          <b>{number(point.turn)}</b>
          <span>
            <Say text={pointInWords(place, point)} />
          </span>
        </button>
      ))}
    </section>
  );
}

export function Awards({ review, narrator }: Place) {
  if (!review.awards.length) return null;
  return (
    <section class="awards">
      <h2>{t("review.awards")}</h2>
      {review.awards.map(({ kind, seat, count }) => (
        <p key={kind}>
          <Portrait character={PORTRAITS[kind]} />
          <span>
            <b>
              {t(`award.${kind}`)}: <Say text={narrator.name(seat)} />
            </b>
            {t(`award.${kind}.about`, { count })}
          </span>
        </p>
      ))}
    </section>
  );
}
