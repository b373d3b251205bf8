import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Character, type Direction, SPOTS, type Spot } from "../protocol";
import { type TableClient, useTable } from "../table/client";
import { HURRIED_RATE } from "../table/playback";
import { showsCard } from "../table/scenes";
import { isFromMemory } from "../table/tutorial";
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
  const table = useTable();
  const { state, playback } = table;
  const bottom = (state.players[state.seat ?? 0]?.spot ?? "A") as Spot;
  const geometry = useMemo(() => new Geometry(bottom), [bottom]);
  const scene = playback.scene.value;
  const choice = table.choice.value;
  const { coins, treasury } = playback.frame.value;
  // No scene says who is next to take an opening look.
  const { turn } = playback.idle.value ? state : playback.frame.value;
  const over = table.isRevealed;
  const hidesOdds = over || (state.lesson && isFromMemory([...playback.log.value, ...(scene ? [scene] : [])]));
  const odds = hidesOdds ? null : playback.odds.value;
  const draft = choice?.draft.value;
  const direction = scene?.type === "rotated" ? scene.direction : draft?.word === "rotate" && draft.detail;
  const [listed, setListed] = useState<Spot | null>(null);
  const mayList = !choice?.pickable.length && !playback.secret.value;
  const listedOdds = mayList && listed && odds?.[SPOTS.indexOf(listed)];
  // The list would hide the cards as they move, and the next thing to read.
  useEffect(() => setListed(null), [mayList, direction, scene?.type === "shuffled", playback.notes.value]);

  useLayoutEffect(() => playback.rewind(), []);
  const board = useRef<HTMLElement>(null);
  const isHurried = playback.isHurried.value;
  useLayoutEffect(() => {
    if (!isHurried) return;
    for (const animation of board.current?.getAnimations({ subtree: true }) ?? [])
      animation.playbackRate = HURRIED_RATE;
  }, [isHurried]);

  function motionAt(spot: Spot): string | undefined {
    if (scene?.type === "dealt") return "dealt";
    if (scene?.type === "rotated") return scene.direction;
    if (scene?.type === "shuffled" && scene.spots.includes(spot)) return "shuffled";
    const isLookedAt = playback.showing.some((one) => one.type === "looked" && one.spot === spot && !one.card);
    return isLookedAt ? "looked" : undefined;
  }

  const motions = SPOTS.map(motionAt);
  // Asking for the animations ends those of the last scene. Otherwise the same motion twice, with no frame between, runs once.
  useLayoutEffect(() => void board.current?.getAnimations({ subtree: true }), [motions.join()]);

  return (
    <section
      ref={board}
      onClickCapture={table.setsPace ? playback.hurry : undefined}
      class={`board ${playback.isPaused.value ? "paused" : ""}`}
      aria-label={t("board")}
    >
      <TableTop spots={state.players.map((player) => player.spot ?? "")} geometry={geometry} />
      <Treasury coins={treasury} pointed={playback.notes.value[0] === "treasury"} />
      {SPOTS.map((spot, index) => (
        <Card
          key={spot}
          spot={spot}
          angle={geometry.angle(spot)}
          owner={table.narrator.card(spot)}
          face={over ? state.cards?.[index] : faceAt(table, spot)}
          raised={!over}
          motion={motions[index]}
          seconds={playback.seconds}
          odds={odds?.[index]}
          guess={guessAt(table, spot)}
          pickable={choice?.pickable.includes(spot) ?? false}
          picked={choice?.picked.includes(spot) ?? false}
          onPick={() => choice?.pick(spot)}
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
          isYou={!table.isShared && seat === state.seat}
          hasTurn={!over && seat === turn}
          hasWon={over && state.winners.includes(seat)}
          onPick={choice?.pickable.includes(player.spot as Spot) ? () => choice.pick(player.spot as Spot) : undefined}
        />
      ))}
      {over &&
        state.winners.map((seat) => <Crown key={seat} point={geometry.badge(state.players[seat]?.spot ?? "")} />)}
      {listedOdds && <OddsList card={table.narrator.card(listed)} odds={listedOdds} />}
      {playback.showing.map((scene) => (
        <Effects key={scene.id} scene={scene} geometry={geometry} />
      ))}
      <Bubbles geometry={geometry} />
    </section>
  );
}

function faceAt(table: TableClient, spot: Spot): Character | undefined {
  const { state, playback } = table;
  const scene = playback.scene.value;
  if (showsCard(scene) && scene.spot === spot) return !table.mustHold || table.holding.value ? scene.card : undefined;
  const isSpotOf = (seat: number | undefined) => state.players[seat ?? -1]?.spot === spot;
  if (scene?.type === "shown" && isSpotOf(scene.seat)) return scene.card;
  const isNaming = scene
    ? scene.type === "named" && isSpotOf(scene.seat)
    : playback.idle.value && state.asking?.question === "name" && isSpotOf(state.asking.seats[0]);
  return isNaming ? "peasant" : undefined;
}

/** The character that someone says is on this spot. */
function guessAt({ state, playback, choice }: TableClient, spot: Spot): Character | undefined {
  const scene = playback.scene.value;
  const seat = state.players.findIndex((player) => player.spot === spot);
  if (scene?.type === "named" && seat >= 0 && seat !== scene.seat)
    return scene.characters[seat < scene.seat ? seat : seat - 1];
  const draft = choice.value?.draft.value;
  if (draft?.word === "executioner" && draft.spots.includes(spot)) return draft.detail as Character | undefined;
  return choice.value?.naming.value?.guesses[spot];
}
