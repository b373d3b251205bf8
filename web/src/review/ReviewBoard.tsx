import { useState } from "preact/hooks";
import { Arrows } from "../board/Arrows";
import { Card } from "../board/Card";
import { Geometry } from "../board/geometry";
import { OddsList } from "../board/Odds";
import { Crown, Plaque } from "../board/Plaque";
import { TableTop } from "../board/TableTop";
import { Treasury } from "../board/Treasury";
import { SPOTS, type Spot } from "../protocol";
import { t } from "../words/phrase";
import type { Place } from "./place";

/** The table as the turn left it or, with `isBefore`, as the turn found it. */
export function ReviewBoard({ review, narrator, step, viewer, scenes, isBefore }: Place & { isBefore: boolean }) {
  const [listed, setListed] = useState<Spot | null>(null);
  const turn = review.turns[isBefore ? step - 1 : step];
  if (!turn) return null;
  const geometry = new Geometry(review.spots[viewer ?? 0] as Spot);
  const odds = viewer === null ? undefined : turn.odds[viewer];
  const listedOdds = listed && odds?.[SPOTS.indexOf(listed)];
  const winners = !isBefore && step === review.turns.length - 1 ? review.winners : [];
  const rotation = !isBefore && scenes.find((scene) => scene.type === "rotated");
  return (
    <section class="board" aria-label={t("board")}>
      <TableTop spots={review.spots} geometry={geometry} />
      <Treasury coins={turn.treasury} pointed={false} />
      {SPOTS.map((spot, index) => (
        <Card
          key={spot}
          spot={spot}
          angle={geometry.angle(spot)}
          owner={narrator.card(spot)}
          face={odds ? undefined : turn.cards[index]}
          odds={odds?.[index]}
          listed={listed === spot}
          onList={odds && ((on) => setListed(on ? spot : null))}
        />
      ))}
      {rotation && <Arrows direction={rotation.direction} moving={false} />}
      {review.players.map((name, seat) => (
        <Plaque
          player={{ name, bot: review.bots[seat] ?? null, present: true, stand_in: false }}
          point={geometry.plaque(review.spots[seat] ?? "")}
          coins={turn.coins[seat] ?? 0}
          hasTurn={!winners.length && seat === review.turns[step]?.seat}
          hasWon={winners.includes(seat)}
        />
      ))}
      {winners.map((seat) => (
        <Crown key={seat} point={geometry.badge(review.spots[seat] ?? "")} />
      ))}
      {listedOdds && <OddsList card={narrator.card(listed)} odds={listedOdds} />}
    </section>
  );
}
