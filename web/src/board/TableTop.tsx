import { SPOTS } from "../protocol";
import { spotName } from "../words/narration";
import "./board.css";
import { at, type Geometry } from "./geometry";

/** The bare table. `spots` are those with a player. */
export function TableTop({ spots, geometry }: { spots: string[]; geometry: Geometry }) {
  return (
    <>
      <div class="table-top" />
      <Mats spots={spots} geometry={geometry} />
      {SPOTS.map((spot) => (
        <span key={spot} aria-hidden="true">
          <span class="at spot-mark" style={at(geometry.card(spot))} />
          <span class="at spot-letter" style={at(geometry.letter(spot))}>
            {spotName(spot)}
          </span>
        </span>
      ))}
    </>
  );
}

/** A mat under each owned card, joined to its owner's plaque. All edges go first, so that each pair is one shape. */
function Mats({ spots, geometry }: { spots: string[]; geometry: Geometry }) {
  return (
    <svg class="mats" viewBox="-50 -50 100 100" aria-hidden="true">
      {["edge", "cloth"].map((layer) =>
        spots.map((spot) => {
          const [card, plaque] = [geometry.card(spot), geometry.plaque(spot)];
          return (
            <g class={layer}>
              <rect x={card.x - 9.7} y={card.y - 13} width="19.4" height="26" rx="2.4" />
              <path d={`M${card.x} ${card.y}L${plaque.x} ${plaque.y}`} />
            </g>
          );
        }),
      )}
    </svg>
  );
}
