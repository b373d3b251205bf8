import { type BotName, COURTIERS, isCourtier } from "../protocol";
import { languages, phrases } from "./language";

export const botNames = (language = phrases.value) => language["bots.names"].split(" ");

const givenNames = (language = phrases.value) => [
  language["name.default"],
  ...botNames(language),
  ...COURTIERS.map((courtier) => language[`court.${courtier}`]),
];

/** A courtier's own name, or else the first of the other bots' names that is free. */
export const nameFor = (bot: BotName, taken: string[]) =>
  isCourtier(bot) ? phrases.value[`court.${bot}`] : botNames().find((name) => !taken.includes(name));

/** The names that the game gave, in whichever language, become the reader's. No two players end up with one name. */
export function inReadersLanguage<T extends { name: string; bot: unknown }>(players: T[]): T[] {
  const taken = new Set(players.map(({ name }) => name));
  return players.map((player) => {
    const place = Math.max(...[...languages.values()].map((language) => givenNames(language).indexOf(player.name)));
    const name = (player.bot || place === 0) && givenNames()[place];
    if (!name || taken.has(name)) return player;
    taken.add(name);
    return { ...player, name };
  });
}
