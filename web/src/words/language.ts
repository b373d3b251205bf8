import { computed, effect } from "@preact/signals";
import { preferences } from "../device/storage";
import type english from "../languages/en.json";

export type Key = keyof typeof english;
type Phrases = Record<Key, string>;

const files = import.meta.glob<Phrases>("../languages/*.json", { eager: true, import: "default" });

/** Each file in languages/ is a language, named by its tag. */
export const languages = new Map(Object.entries(files).map(([path, file]) => [path.slice(13, -5), file]));

export const language = computed(() => {
  const wishes = [preferences.language.value, ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((tag) => tag && languages.has(tag)) ?? "en";
});

export const phrases = computed(() => languages.get(language.value) as Phrases);

export const formats = computed(() => {
  const locale = phrases.value["language.locale"];
  return {
    number: new Intl.NumberFormat(locale, { useGrouping: false }),
    percent: new Intl.NumberFormat(locale, { style: "percent" }),
    list: new Intl.ListFormat(locale),
    plural: new Intl.PluralRules(locale),
  };
});

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dir = phrases.value["language.direction"];
});
