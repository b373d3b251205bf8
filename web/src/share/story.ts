// What the picture of a game says.
import { type FaceName, type Sitter, withFaces } from "../parts/faces";
import type { Award, Character, Mood, Scene } from "../protocol";
import { byTurn } from "../table/scenes";
import { ending } from "../words/ending";
import { characterName, Narrator } from "../words/narration";
import { list, type Words, words } from "../words/phrase";

export interface Finished {
  players: (Sitter & { spot: string | null })[];
  /** As the game left them. */
  cards: Character[];
  coins: number[];
  winners: number[];
  /** Those of whoever is sharing it. */
  seats: number[];
  awards: Award[];
  scenes: Scene[];
  record: string;
  /** Any address of the game that friends can reach. */
  address: string;
}

export interface Figure {
  name: string;
  face: FaceName;
  coins: number;
}

export interface Caption {
  title: Words;
  text: Words;
  face: FaceName;
  mood: Mood;
}

export interface Story {
  headline: Words;
  winners: Figure[];
  /** Richest first. */
  others: Figure[];
  captions: Caption[];
}

/** It calls nobody "you", because it is for others to read. */
export function storyOf(game: Finished): Story {
  const { coins, winners, seats, awards } = game;
  const narrator = new Narrator(game.players, null);
  const figures = withFaces(game.players).map(({ name, face }, seat) => ({ name, face, coins: coins[seat] ?? 0 }));
  const caption = (seat: number, title: Words, text: Words, mood: Mood = "gloat"): Caption => {
    return { title, text, mood, face: (figures[seat] as Figure).face };
  };
  const awardTo = (some: number[]) => awards.find(({ seat }) => some.includes(seat));
  const award = awardTo(seats) ?? awardTo(winners) ?? awards[0];
  const moment = bestMoment(game, narrator);
  const captions = [caption(moment.seat, words(moment.weight < 0 ? "share.ending" : "share.moment"), moment.text)];
  if (award) {
    const { kind, seat, count } = award;
    const title = words("share.award", { award: words(`award.${kind}`), name: narrator.name(seat) });
    captions.unshift(
      caption(seat, title, words(`award.${kind}.about`, { count }), kind === "doubter" ? "fall" : "gloat"),
    );
  }
  return {
    headline:
      winners.length > 1
        ? words("scene.shared", { names: list(winners.map(narrator.name)) })
        : narrator.winners(winners),
    winners: figures.filter((_, seat) => winners.includes(seat)),
    others: figures.filter((_, seat) => !winners.includes(seat)).sort((a, b) => b.coins - a.coins),
    captions,
  };
}

/** A right naming, or else the contest with the highest stakes, and the latest of those. With none, how the game ended. */
function bestMoment({ scenes, players, winners, cards }: Finished, narrator: Narrator) {
  const spots = players.map(({ spot }) => spot);
  const lastTurn = byTurn(scenes).at(-1) ?? [];
  let best = { weight: -1, seat: winners[0] ?? 0, text: ending(lastTurn, cards, spots, narrator) };
  let challenge = { seat: 0, stakes: 0 };

  function weigh(weight: number, seat: number, key: Parameters<Narrator["about"]>[1], values = {}) {
    if (weight >= best.weight) best = { weight, seat, text: narrator.about(seat, key, values) };
  }

  for (const scene of scenes) {
    if (scene.type === "challenged") challenge = scene;
    else if (scene.type === "named" && scene.right) weigh(Infinity, scene.seat, "result.by.peasant");
    else if (scene.type === "guessed" && scene.hit) {
      const values = { whom: narrator.name(scene.victim), character: characterName(scene.guess) };
      weigh(scene.stakes + 0.5, scene.seat, "share.moment.executed", values);
    } else if (scene.type === "judged") {
      const [right, wrong] = scene.true ? [scene.seat, challenge.seat] : [challenge.seat, scene.seat];
      const values = { whom: narrator.name(wrong), character: characterName(scene.character) };
      if (scene.true) weigh(challenge.stakes, right, "share.moment.doubted", values);
      else weigh(challenge.stakes + 0.5, right, "share.moment.caught", values);
    }
  }
  return best;
}
