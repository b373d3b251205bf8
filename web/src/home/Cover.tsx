import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Face } from "../parts/Art";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { Character } from "../protocol";
import { RulesButton } from "../rules/Rules";
import { language } from "../words/language";
import { t } from "../words/phrase";
import "./cover.css";

/** Each card with its place in the fan, from the back to the front. */
const FAN: [Character, number][] = [
  ["sheriff", -2.5],
  ["peasant", 2.5],
  ["executioner", -1.5],
  ["minister", 1.5],
  ["thief", -0.5],
  ["king", 0.5],
];

/** The box lid, around whatever comes before a table. */
export function Cover({ children }: { children: ComponentChildren }) {
  useEffect(() => {
    document.title = t("title");
  }, [language.value]);
  return (
    <div class="cover">
      <header>
        <LanguageSwitch />
        <RulesButton labelled />
      </header>
      <main>
        <div class="lid">
          <div class="fan" aria-hidden="true">
            {FAN.map(([character, place]) => (
              <span key={character} style={{ "--place": place }}>
                <Face character={character} />
              </span>
            ))}
          </div>
          <h1>{t("title")}</h1>
          <p>{t("tagline")}</p>
        </div>
        <div class="doors">{children}</div>
      </main>
      <footer>{t("credit.short")}</footer>
    </div>
  );
}
