import { faceOf, faceUrl } from "../parts/faces";
import { PLAYERS } from "../protocol";
import { useTable } from "../table/client";
import "./arrivals.css";

/** The seats as they fill, for a phone on which the invitation pushes the list of players out of sight. */
export function Arrivals() {
  const { players } = useTable().state;
  return (
    <div class="arrivals" aria-hidden="true">
      {players.map((player) => (
        <span key={player.id} data-name={player.name}>
          <span class="avatar-face" style={{ backgroundImage: `url("${faceUrl(faceOf(player))}")` }} />
        </span>
      ))}
      {Array.from({ length: PLAYERS.most - players.length }, () => (
        <span class="free" />
      ))}
    </div>
  );
}
