import { CHARACTERS, type Character } from "../protocol";

/** The characters that a card may be, likeliest first. */
export const likeliest = (odds: number[]): { character: Character; chance: number }[] =>
  CHARACTERS.map((character, index) => ({ character, chance: odds[index] ?? 0 }))
    .filter(({ chance }) => chance > 0)
    .sort((a, b) => b.chance - a.chance);
