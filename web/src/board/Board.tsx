import { useEffect, useMemo, useState } from "preact/hooks";
import { type Character, type Direction, SPOTS, type Spot } from "../protocol";
import { isRevealed, pursesNow, turnNow } from "../sitting/moment";
import { useOdds } from "../sitting/odds";
import { type Sitting, useSitting } from "../sitting/sitting";
import { t } from "../words/phrase";
import { Arrows } from "./Arrows";
import { Bubbles } from "./Bubbles";
import { Card } from "./Card";
import { Effects } from "./Effects";
import { Geometry } from "./geometry";
import { OddsList } from "./Odds";
import { Crown, Plaque } from "./Plaque";
import { TableTop } from "./TableTop";
import { Treasury } from "./Treasury";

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
  const [listed, setListed] = useState<Spot | null>(null);
  const mayList = !choosing?.pickable.length && !director.secret.value;
  const listedOdds = mayList && listed && odds?.[SPOTS.indexOf(listed)];
  // The list would hide the cards as they move, and the next thing to read.
  useEffect(() => setListed(null), [mayList, direction, scene?.type === "shuffled", director.notes.value]);

  function motionAt(spot: Spot): string | undefined {
    if (scene?.type === "dealt") return "dealt";
    if (scene?.type === "rotated") return scene.direction;
    if (scene?.type === "shuffled" && scene.spots.includes(spot)) return "shuffled";
    return scene?.type === "looked" && scene.spot === spot && !scene.card ? "looked" : undefined;
  }

  return (
    <section class="board" aria-label={t("board")} style={{ "--scene": `${director.seconds}s` }}>
      <TableTop spots={state.players.map((player) => player.spot ?? "")} geometry={geometry} />
      <Treasury coins={treasury} pointed={director.notes.value[0] === "treasury"} />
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
          listed={listed === spot}
          onList={mayList && odds?.[index] ? (on) => setListed(on ? spot : null) : undefined}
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
      {over &&
        state.winners.map((seat) => <Crown key={seat} point={geometry.badge(state.players[seat]?.spot ?? "")} />)}
      {listedOdds && <OddsList card={sitting.narrator.card(listed)} odds={listedOdds} />}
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
