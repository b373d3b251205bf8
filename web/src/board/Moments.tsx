import { Avatar, Coin, Face } from "../parts/Art";
import { Icon } from "../parts/Icon";
import type { Scene } from "../protocol";
import type { Beat } from "../table/beats";
import { number, t } from "../words/phrase";
import { at, CENTRE, flight, type Geometry } from "./geometry";
import "./moments.css";
import type { BoardPlayer } from "./Plaque";

interface Props {
  scene: Scene;
  beat: Beat;
  /** The seat that the Executioner has named, from when their card is checked. */
  victim?: number;
  players: BoardPlayer[];
  geometry: Geometry;
}

/** What the few moments that decide a game add to the table. The headline says the same in words. */
export function Moment({ scene, beat, victim, players, geometry }: Props) {
  const spotOf = (seat: number) => players[seat]?.spot ?? "";

  function draw() {
    if (scene.type === "dealt")
      // Small, and beside the players, so that nobody takes these for the cards of the game.
      return players.map((_, seat) => (
        <span
          key={seat}
          class={`at lot ${beat.name} ${seat === scene.seat ? "king-drawn" : ""}`}
          style={{ ...flight(CENTRE, geometry.lot(spotOf(seat))), "--lag": seat / players.length }}
        >
          {seat === scene.seat && beat.name === "king" ? <Face character="king" /> : <span class="back" />}
        </span>
      ));
    if (victim !== undefined) {
      const outcome = scene.type !== "guessed" || beat.name === "suspense" ? "hangs" : scene.hit ? "falls" : "misses";
      return beat.name !== "landed" && <Blade outcome={outcome} point={geometry.blade(spotOf(victim))} />;
    }
    if (scene.type === "ended" && beat.name === "count") {
      const poorestFirst = [...scene.after.coins.entries()].sort(([, a], [, b]) => a - b);
      const [seat = 0, coins = 0] = poorestFirst[beat.place ?? 0] ?? [];
      return (
        <span key={seat} class="at counted" style={flight(geometry.plaque(spotOf(seat)), CENTRE)}>
          <Avatar player={players[seat] as BoardPlayer} />
          <b>
            <Coin />
            {number(coins)}
          </b>
        </span>
      );
    }
    return null;
  }

  return (
    <div class="effects" aria-hidden="true" style={{ "--scene": `${beat.seconds}s` }}>
      {draw()}
    </div>
  );
}

function Blade({ outcome, point }: { outcome: string; point: { x: number; y: number } }) {
  return (
    <svg
      class={`at blade ${outcome} ${point.x > -20 ? "mirrored" : ""}`}
      style={at(point)}
      viewBox="0 0 100 100"
      aria-hidden="true"
    >
      <path d="M95 47 20 44v8l75 2z" fill="#7a4a22" />
      <path d="M84 46.500v7.300M90 46.800v7.200" stroke="#e3b341" stroke-width="3" />
      <path d="M20 37h20l-2 19c3 9 9 15 18 19-14 13-38 13-52 0 9-4 15-10 18-19z" fill="#c9d3e0" />
      <path d="M4 75c14 13 38 13 52 0l-6-3c-11 9-29 9-40 0z" fill="#fff" />
      <path d="m20 37 10-14 10 14z" fill="#e3b341" />
      <circle cx="30" cy="49" r="4.500" fill="#b3282d" />
    </svg>
  );
}

/** The table darkens round a card that is in question, and more as more is at stake. */
export const Suspense = ({ stakes }: { stakes: number }) => <div class="suspense" data-stakes={stakes} />;

export function Winners({ players }: { players: BoardPlayer[] }) {
  return (
    <div class="at winners" data-count={Math.min(3, players.length)} role="img" aria-label={t("tag.winner")}>
      <span class="rays" />
      {players.map((player) => (
        <Avatar key={player.spot} player={player} mood="gloat" />
      ))}
      <Icon name="crown" />
    </div>
  );
}
