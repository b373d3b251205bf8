import { type Character, type Direction, type Fact, type Hint, isCharacter } from "../protocol";
import { parseMove } from "./move";
import { characterName, type Narrator } from "./narration";
import { coins, list, percent, sentences, type Words, words } from "./phrase";

/** A move of `seat`'s, as the coach would tell them to make it. `isCall` tells the two kinds of pass apart. */
export function instruction(narrator: Narrator, seat: number, move: string, isCall = false): Words {
  const { word, characters, detail } = parseMove(move);
  if (word === "rotate") return words(`advice.rotate.${detail as Direction}`);
  if (word === "pass") return words(isCall ? "advice.silent" : "advice.pass");
  if (word === "name") {
    const names = characters.map((character, place) =>
      words("scene.name", {
        whom: narrator.name(place < seat ? place : place + 1),
        character: characterName(character),
      }),
    );
    return words("advice.name", { names: list(names) });
  }
  const key = word as Character | "look" | "peek" | "challenge" | "yes-sir";
  return sentences(
    words(`advice.${key}`, narrator.targets(move, seat, true)),
    (detail === "swap" || detail === "keep") && words(`advice.minister.${detail}`),
  );
}

/** The kind of move that `seat` made, in the past tense, so that nobody takes it for advice. */
export function whatWasPlayed(narrator: Narrator, seat: number, move: string, isCall: boolean): Words {
  const { word } = parseMove(move);
  if (isCharacter(word)) return narrator.about(seat, "coach.chose.claim", { character: characterName(word) });
  const kind = word as "look" | "rotate" | "peek" | "name" | "challenge" | "pass" | "yes-sir";
  return narrator.about(seat, `coach.chose.${kind === "pass" && isCall ? "silent" : kind}`);
}

function sentence(narrator: Narrator, fact: Fact): Words {
  const { kind, when, seat, also = [], character, chance = 0, other = 0, purses: [mine = 0, theirs = 0] = [] } = fact;
  const blanks = {
    name: seat === undefined ? "" : list([seat, ...also].map(narrator.name)),
    character: character ? characterName(character) : "",
    chance: percent(chance),
    other: percent(other),
    coins: coins(fact.coins ?? 0),
    mine,
    theirs,
  };
  const result = words(`reason.${kind}`, blanks);
  return when ? words(`when.${when}`, { ...blanks, result }) : result;
}

export const reason = (narrator: Narrator, facts: Fact[]): Words =>
  sentences(...facts.map((fact) => sentence(narrator, fact)));

export const points = (chance: number) => Math.round(100 * chance);

/** Why the hinted move is the one, and by how much. */
export const hintReason = (narrator: Narrator, { reason: facts, margin }: Hint): Words =>
  sentences(
    facts.length > 0 && reason(narrator, facts),
    margin !== null && words(margin ? "hint.margin" : "hint.close", { points: points(margin) }),
  );
