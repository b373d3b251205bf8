import { computed } from "@preact/signals";
import type english from "../../../src/ktm/languages/en.json";
import { IS_POCKET } from "../device/pocket";
import { preferences } from "../device/storage";

export type Key = keyof typeof english;
type Phrases = Record<Key, string>;

const files = import.meta.glob<Phrases>("../../../src/ktm/languages/*.json", { eager: true, import: "default" });

/** Each file in src/ktm/languages/ is a language, named by its tag. */
export const languages = new Map(
  Object.entries(files).map(([path, file]) => [path.slice(path.lastIndexOf("/") + 1, -5), file]),
);

export const language = computed(() => {
  const wishes = [preferences.language.value, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((tag) => tag && languages.has(tag)) ?? "en";
});

/** In the pocket app, a phrase such as `pocket.error.no_table` replaces `error.no_table`. */
function inPocket(all: Phrases): Phrases {
  const own = Object.entries(all).filter(([key]) => key.startsWith("pocket."));
  return { ...all, ...Object.fromEntries(own.map(([key, phrase]) => [key.replace("pocket.", ""), phrase])) };
}

export const phrases = computed(() => {
  const all = languages.get(language.value) as Phrases;
  return IS_POCKET ? inPocket(all) : all;
});

export const formats = computed(() => {
  const locale = phrases.value["language.locale"];
  return {
    number: new Intl.NumberFormat(locale, { useGrouping: false }),
    percent: new Intl.NumberFormat(locale, { style: "percent" }),
    time: new Intl.DateTimeFormat(locale, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" }),
    list: new Intl.ListFormat(locale),
    plural: new Intl.PluralRules(locale),
  };
});
