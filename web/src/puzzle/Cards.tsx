import type { RenderableProps } from "preact";
import { Arrows } from "../board/Arrows";
import { Card } from "../board/Card";
import { at, Geometry } from "../board/geometry";
import { TableTop } from "../board/TableTop";
import { Icon } from "../parts/Icon";
import { type Character, type Direction, SPOTS, type Spot } from "../protocol";
import { Narrator } from "../words/narration";
import { t } from "../words/phrase";
import { atOwnPace } from "./pace";

export type Movement = { type: "rotated"; direction: Direction } | { type: "shuffled"; spots: string[] };

export const secondsFor = ({ type }: Movement) => atOwnPace(type === "rotated" ? 1.8 : 2.2);

/** Who sits where. */
export interface Seating {
  spots: string[];
  geometry: Geometry;
  narrator: Narrator;
}

export const NOBODY: Seating = { spots: [], geometry: new Geometry("A"), narrator: new Narrator([], null) };

interface Props {
  seating?: Seating;
  /** By spot. */
  faces?: (Character | undefined)[];
  raised?: boolean;
  /** The card with a ring round it. */
  marked?: Character;
  movement?: Movement;
  onPick?: (spot: Spot) => void;
}

/** A board with no game behind it. A movement starts when it is given, so two in a row need a rest between them. */
export function Cards({ seating = NOBODY, faces, raised, marked, movement, onPick, children }: RenderableProps<Props>) {
  const { spots, geometry, narrator } = seating;
  const direction = movement?.type === "rotated" ? movement.direction : undefined;
  const shuffled = movement?.type === "shuffled" ? movement.spots : [];
  return (
    <section class="board" aria-label={t("board")}>
      <TableTop spots={spots} geometry={geometry} />
      {children}
      {SPOTS.map((spot, index) => (
        <span key={spot} class={marked && faces?.[index] === marked && !shuffled.includes(spot) ? "marked" : ""}>
          <Card
            spot={spot}
            angle={geometry.angle(spot)}
            owner={narrator.card(spot)}
            face={shuffled.includes(spot) ? undefined : faces?.[index]}
            raised={raised}
            motion={shuffled.includes(spot) ? "shuffled" : direction}
            seconds={movement && secondsFor(movement)}
            pickable={!!onPick}
            onPick={() => onPick?.(spot)}
          />
        </span>
      ))}
      {direction && <Arrows direction={direction} moving />}
      <div class="effects" aria-hidden="true">
        {shuffled.map((spot) => (
          <span key={spot} class="at token still" style={at(geometry.card(spot))}>
            <Icon name="across" />
          </span>
        ))}
      </div>
    </section>
  );
}
