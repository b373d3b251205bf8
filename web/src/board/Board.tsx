import { useMemo, useRef } from "preact/hooks";
import { type Character, type Direction, SPOTS, type Spot } from "../protocol";
import { isRevealed, pursesNow, turnNow } from "../sitting/moment";
import { type Sitting, useSitting } from "../sitting/sitting";
import { spotName } from "../words/narration";
import { t } from "../words/phrase";
import { Arrows } from "./Arrows";
import { Bubbles } from "./Bubbles";
import "./board.css";
import { Card } from "./Card";
import { Effects } from "./Effects";
import { at, Geometry } from "./geometry";
import { Plaque } from "./Plaque";
import { Treasury } from "./Treasury";

const STEPS: Record<Direction, number> = { left: 1, across: 3, right: 5 };

export function Board() {
  const sitting = useSitting();
  const { state, director } = sitting;
  const bottom = (state.players[state.seat ?? 0]?.spot ?? "A") as Spot;
  const geometry = useMemo(() => new Geometry(bottom), [bottom]);
  const scene = director.scene.value;
  const choosing = sitting.choosing.value;
  const { coins, treasury } = pursesNow(sitting);
  const turn = turnNow(sitting).seat;
  const over = isRevealed(sitting);
  const odds = useOdds(sitting);
  const draft = choosing?.draft.value;
  const direction = scene?.type === "rotated" ? scene.direction : draft?.word === "rotate" && draft.detail;

  function motionAt(spot: Spot): string | undefined {
    if (scene?.type === "dealt") return "dealt";
    if (scene?.type === "rotated") return scene.direction;
    if (scene?.type === "shuffled" && scene.spots.includes(spot)) return "shuffled";
    return scene?.type === "looked" && scene.spot === spot && !scene.card ? "looked" : undefined;
  }

  return (
    <section class="board" aria-label={t("board")} style={{ "--scene": `${director.seconds}s` }}>
      <div class="table-top" />
      {SPOTS.map((spot) => (
        <span key={spot} aria-hidden="true">
          <span class="at spot-mark" style={at(geometry.card(spot))} />
          <span class="at spot-letter" style={at(geometry.letter(spot))}>
            {spotName(spot)}
          </span>
        </span>
      ))}
      <Treasury coins={treasury} />
      {SPOTS.map((spot, index) => (
        <Card
          key={spot}
          spot={spot}
          angle={geometry.angle(spot)}
          owner={sitting.narrator.card(spot)}
          face={over ? state.cards?.[index] : faceAt(sitting, spot)}
          raised={!over}
          motion={motionAt(spot)}
          odds={odds?.[index]}
          guess={guessAt(sitting, spot)}
          pickable={choosing?.pickable.includes(spot) ?? false}
          picked={choosing?.picked.includes(spot) ?? false}
          onPick={() => choosing?.pick(spot)}
        />
      ))}
      {direction && <Arrows direction={direction as Direction} moving={scene !== null} />}
      {state.players.map((player, seat) => (
        <Plaque
          key={player.id}
          player={player}
          point={geometry.plaque(player.spot ?? "")}
          coins={coins[seat] ?? 0}
          isYou={!sitting.isShared && seat === state.seat}
          hasTurn={!over && seat === turn}
          hasWon={over && state.winners.includes(seat)}
          onPick={
            choosing?.pickable.includes(player.spot as Spot) ? () => choosing.pick(player.spot as Spot) : undefined
          }
        />
      ))}
      {scene && <Effects key={scene.id} scene={scene} geometry={geometry} />}
      <Bubbles geometry={geometry} />
    </section>
  );
}

function faceAt(sitting: Sitting, spot: Spot): Character | undefined {
  const { state, director } = sitting;
  const scene = director.scene.value;
  const secret = director.secret.value;
  if (secret?.spot === spot) return !sitting.mustHold || sitting.holding.value ? secret.card : undefined;
  const isSpotOf = (seat: number | undefined) => state.players[seat ?? -1]?.spot === spot;
  if (scene?.type === "shown" && isSpotOf(scene.seat)) return scene.card;
  const isNaming = scene
    ? scene.type === "named" && isSpotOf(scene.seat)
    : director.idle.value && state.asking?.question === "name" && isSpotOf(state.asking.seats[0]);
  return isNaming ? "peasant" : undefined;
}

/** The character that someone says is on this spot. */
function guessAt({ state, director, choosing }: Sitting, spot: Spot): Character | undefined {
  const scene = director.scene.value;
  const seat = state.players.findIndex((player) => player.spot === spot);
  if (scene?.type === "named" && seat >= 0 && seat !== scene.seat)
    return scene.characters[seat < scene.seat ? seat : seat - 1];
  const draft = choosing.value?.draft.value;
  if (draft?.word === "executioner" && draft.spots.includes(spot)) return draft.detail as Character | undefined;
  return choosing.value?.naming.value?.guesses[spot];
}

/** The server's odds are for the present, so while scenes catch up the last ones shown ride along with their cards. */
function useOdds({ state, director }: Sitting): (number[] | undefined)[] | null {
  const shown = useRef<{ odds: (number[] | undefined)[] | null; upTo: number }>({ odds: null, upTo: 0 });
  const played = director.log.value;
  const upTo = played.at(-1)?.id ?? 0;
  let { odds } = shown.current;
  for (const scene of played.filter(({ id }) => id > shown.current.upTo)) {
    if (scene.type === "dealt") odds = null;
    if (odds && scene.type === "rotated")
      odds = [...odds.slice(-STEPS[scene.direction]), ...odds.slice(0, -STEPS[scene.direction])];
    if (odds && scene.type === "shuffled")
      odds = odds.map((row, index) => (scene.spots.includes(SPOTS[index] ?? "") ? undefined : row));
  }
  // Coins and words change nobody's odds, so the present ones hold once only those are left to show.
  const settled = director
    .pending()
    .every(({ type }) => ["turn", "claimed", "paid", "called", "challenged"].includes(type));
  shown.current = { odds: settled ? state.odds : odds, upTo };
  return director.scene.value?.type === "dealt" ? null : shown.current.odds;
}
