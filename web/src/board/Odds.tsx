import { Portrait } from "../parts/Art";
import type { Character } from "../protocol";
import { likeliest } from "../table/odds";
import { characterName } from "../words/narration";
import { list, percent, plain, Say, t, type Words, words } from "../words/phrase";
import "./odds.css";

/** The possible characters, likeliest first, with those of equal chance together. None if nothing is known. */
function groupByChance(odds: number[]): [string, Character[]][] {
  if (odds.every((chance) => chance === odds[0])) return [];
  const groups = new Map<string, Character[]>();
  for (const { character, chance } of likeliest(odds))
    groups.set(percent(chance), [...(groups.get(percent(chance)) ?? []), character]);
  return [...groups];
}

export const oddsInWords = (odds: number[]) =>
  groupByChance(odds)
    .map(([chance, characters]) => `${chance} ${plain(list(characters.map((one) => words(`character.${one}`))))}`)
    .join("; ");

/** As much as is legible on a card: the likeliest group, and the next if both are of one character. */
export function Odds({ odds }: { odds: number[] }) {
  const [first, second] = groupByChance(odds);
  if (!first) return null;
  const groups = first[1].length === 1 && second?.[1].length === 1 ? [first, second] : [first];
  return (
    <span class={`odds ${groups.length > 1 ? "pair" : `of-${first[1].length}`}`}>
      {groups.map(([chance, characters]) => (
        <span key={chance}>
          <b>{chance}</b>
          {characters.map((character) => (
            <Portrait key={character} character={character} />
          ))}
        </span>
      ))}
    </span>
  );
}

/** All of one card's odds, in the middle of the table. */
export function OddsList({ card, odds }: { card: Words; odds: number[] }) {
  return (
    <div class="at odds-list" dir={t("language.direction") as "ltr" | "rtl"}>
      <p>
        <Say text={card} />
      </p>
      <ul>
        {likeliest(odds).map(({ character, chance }) => (
          <li key={character}>
            <Portrait character={character} />
            {characterName(character)}
            <b>{percent(chance)}</b>
          </li>
        ))}
      </ul>
    </div>
  );
}
