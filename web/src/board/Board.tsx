import type { RenderableProps } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { withFaces } from "../parts/faces";
import { type Character, type Direction, type Scene, SPOTS, type Spot, type State } from "../protocol";
import { type Beat, isDecided } from "../table/beats";
import type { Choice } from "../table/choice";
import { moodsAfter } from "../table/moods";
import { HURRIED_RATE, type Playback } from "../table/playback";
import { showsCard } from "../table/scenes";
import type { Narrator } from "../words/narration";
import { plain, t } from "../words/phrase";
import { Arrows } from "./Arrows";
import { Bubbles, type Speech } from "./Bubbles";
import { Card } from "./Card";
import { Effects } from "./Effects";
import { Geometry } from "./geometry";
import { Moment, Suspense, Winners } from "./Moments";
import { OddsList } from "./Odds";
import { type BoardPlayer, Plaque } from "./Plaque";
import { TableTop } from "./TableTop";
import { Treasury } from "./Treasury";

/** More than two turns can hold. */
const RECENT_SCENES = 40;

export interface BoardProps {
  playback: Playback;
  players: BoardPlayer[];
  narrator: Narrator;
  /** The seat that is drawn nearest. */
  bottom?: number | null;
  you?: number | null;
  /** What a live table is waiting for, once every scene has been shown. */
  waiting?: Pick<State, "asking" | "turn" | "claim">;
  choice?: Choice | null;
  /** For a page with no prompt, at which any card may be picked. */
  onPick?: (spot: Spot) => void;
  hidesSecret?: boolean;
  hidesOdds?: boolean;
  /** The card with a ring round it. */
  marked?: Character;
  arrows?: Direction;
  asides?: Speech[];
}

/** The table as a playback has reached it. A tap on it hurries the scene, and so do Space and Enter. */
export function Board(props: RenderableProps<BoardProps>) {
  const { playback, narrator, bottom, you, choice, onPick, hidesOdds, marked, asides = [], children } = props;
  const waiting = playback.idle.value ? props.waiting : undefined;
  // Parts whose props stay the same are not drawn again, which is most of them after a tap.
  const players = useMemo(() => withFaces(props.players), [props.players]);
  const spots = useMemo(() => players.map(({ spot }) => spot ?? ""), [players]);
  const nearest = (spots[bottom ?? 0] ?? "A") as Spot;
  const geometry = useMemo(() => new Geometry(nearest), [nearest]);
  const [scene, beat, showing] = [playback.scene.value, playback.beat.value, playback.showing.value];
  const { coins, treasury } = playback.frame.value;
  // No scene says who is next to take an opening look.
  const { turn } = waiting ?? playback.frame.value;
  const last = playback.known.value.at(-1);
  const moods = useMemo(() => moodsAfter(playback.known.value.slice(-RECENT_SCENES)), [last]);
  const { stakes, questioned, victim } = suspenseOf(scene, beat, playback.log.value.at(-1), spots);
  const winners = last?.type === "ended" ? last.winners : [];
  const cards = (scene?.type === "ended" && scene.cards) || playback.cards.value;
  const odds = hidesOdds || cards ? null : playback.odds.value;
  const draft = choice?.draft.value;
  const direction =
    scene?.type === "rotated" ? scene.direction : draft?.word === "rotate" ? draft.detail : props.arrows;
  const [listed, setListed] = useState<Spot | null>(null);
  const pickable = choice?.pickable ?? [];
  const mayList = !pickable.length && !playback.secret.value;
  const listedOdds = mayList && listed && odds?.[SPOTS.indexOf(listed)];
  // The list would hide the cards as they move, and the next thing to read.
  useEffect(() => setListed(null), [mayList, direction, scene?.type === "shuffled", playback.notes.value[0]]);

  const pickAt = (spot: Spot) => (pickable.includes(spot) ? choice?.pick : undefined);

  function motionAt(spot: Spot): string | undefined {
    if (scene?.type === "dealt") return isDecided(beat) ? "dealt" : "stacked";
    if (scene?.type === "rotated") return scene.direction;
    if (scene?.type === "shuffled" && scene.spots.includes(spot)) return "shuffled";
    return showing.some((one) => one.type === "looked" && one.spot === spot && !one.card) ? "looked" : undefined;
  }

  /** A card that is turned up for a moment. */
  function raisedAt(spot: Spot): Character | undefined {
    if (showsCard(scene) && scene.spot === spot) return props.hidesSecret ? undefined : scene.card;
    if (scene?.type === "shown" && spots[scene.seat] === spot) return scene.card;
    const namer =
      scene?.type === "named" ? scene.seat : waiting?.asking?.question === "name" && waiting.asking.seats[0];
    return typeof namer === "number" && spots[namer] === spot ? "peasant" : undefined;
  }

  /** The character that someone says is on this spot. */
  function guessAt(spot: Spot): Character | undefined {
    if (scene?.type === "named") {
      const place = spots.filter((_, seat) => seat !== scene.seat).indexOf(spot);
      return place <= (beat?.place ?? place) ? scene.characters[place] : undefined;
    }
    if (draft?.word === "executioner" && draft.spots.includes(spot)) return draft.detail as Character | undefined;
    return choice?.naming.value?.guesses[spot];
  }

  const board = useRef<HTMLElement>(null);
  const motions = SPOTS.map(motionAt);
  const isHurried = playback.isHurried.value;
  useLayoutEffect(() => playback.rewind(), []);
  useEffect(() => {
    const hurry = ({ key, target }: KeyboardEvent) =>
      [" ", "Enter"].includes(key) && !(target as Element).closest("input, dialog") && playback.hurry();
    addEventListener("keydown", hurry);
    return () => removeEventListener("keydown", hurry);
  }, [playback]);
  // Asking for the animations ends those of the last scene. Otherwise the same motion twice, with no frame between, runs once.
  useLayoutEffect(() => {
    const animations = board.current?.getAnimations({ subtree: true }) ?? [];
    for (const animation of isHurried ? animations : []) animation.playbackRate = HURRIED_RATE;
  }, [motions.join(), isHurried && beat]);

  return (
    <section
      ref={board}
      onClickCapture={playback.hurry}
      class={`board ${playback.isPaused.value ? "paused" : ""}`}
      data-beat={beat?.name}
      aria-label={t("board")}
    >
      <TableTop spots={spots} geometry={geometry} />
      {stakes !== undefined && <Suspense stakes={stakes} />}
      {players.length > 0 && <Treasury coins={treasury} pointed={playback.notes.value[0] === "treasury"} />}
      {children}
      {SPOTS.map((spot, index) => (
        <Card
          key={spot}
          spot={spot}
          angle={geometry.angle(spot)}
          owner={plain(narrator.card(spot))}
          face={
            raisedAt(spot) ??
            (motions[index] === "shuffled" || motions[index] === "stacked" ? undefined : cards?.[index])
          }
          raised={!!raisedAt(spot)}
          marked={!!marked && marked === cards?.[index] && motions[index] !== "shuffled"}
          questioned={spot === spots[questioned ?? -1]}
          motion={motions[index]}
          seconds={motions[index] ? beat?.seconds : undefined}
          odds={odds?.[index]}
          guess={guessAt(spot)}
          picked={choice?.picked.includes(spot) ?? false}
          onPick={choice ? pickAt(spot) : onPick}
          listed={listed === spot}
          onList={mayList && odds?.[index] ? setListed : undefined}
        />
      ))}
      {direction && <Arrows direction={direction as Direction} moving={scene !== null} />}
      {players.map((player, seat) => (
        <Plaque
          key={player.spot}
          player={player}
          point={geometry.plaque(player.spot ?? "")}
          coins={coins[seat] ?? 0}
          isYou={seat === you}
          hasTurn={seat === turn && (scene?.type !== "dealt" || beat?.name !== "draw")}
          mood={moods[seat]}
          showsWins={winners.length > 0}
          hasWon={winners.includes(seat)}
          onPick={pickAt(player.spot as Spot)}
        />
      ))}
      {winners.length > 0 && <Winners players={players.filter((_, seat) => winners.includes(seat))} />}
      {listedOdds && <OddsList card={narrator.card(listed)} odds={listedOdds} />}
      {beat && showing.map((scene) => <Effects key={scene.id} {...{ scene, beat, spots, geometry }} />)}
      {scene && beat && <Moment {...{ scene, beat, victim, players, geometry }} />}
      <Bubbles {...{ playback, players, geometry, waiting, asides }} />
    </section>
  );
}

/** How much is at stake, whose card is in question, and whom the blade is over. */
function suspenseOf(scene: Scene | null, beat: Beat | undefined, before: Scene | undefined, spots: string[]) {
  const found: { stakes?: number; questioned?: number; victim?: number } = {};
  if (scene?.type === "challenged") return { ...found, stakes: scene.stakes, questioned: scene.claimant };
  if (scene?.type === "looked" && before?.type === "challenged")
    return { ...found, stakes: before.stakes, questioned: spots.indexOf(scene.spot) };
  if (scene?.type === "looked" && scene.occasion === "execution")
    return { stakes: 0, questioned: scene.seat, victim: scene.seat };
  if (scene?.type === "guessed")
    return isDecided(beat)
      ? { ...found, victim: scene.victim }
      : { stakes: scene.stakes, questioned: scene.victim, victim: scene.victim };
  return scene?.type === "named" && !isDecided(beat) ? { ...found, stakes: beat?.name === "call" ? 1 : 2 } : found;
}
