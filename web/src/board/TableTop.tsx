import { SPOTS } from "../protocol";
import { spotName } from "../words/narration";
import "./board.css";
import { at, type Geometry } from "./geometry";
import { Mats } from "./Mats";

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
