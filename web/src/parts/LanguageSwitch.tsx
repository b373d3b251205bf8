import { preferences } from "../device/storage";
import { language, languages } from "../words/language";
import { Icon } from "./Icon";

/** A button for each other language, named in that language. */
export function LanguageSwitch() {
  const others = [...languages].filter(([tag]) => tag !== language.value);
  return (
    <>
      {others.map(([tag, phrases]) => (
        <button
          type="button"
          class="button quiet"
          lang={tag}
          onClick={() => {
            preferences.language.value = tag;
          }}
        >
          <Icon name="globe" />
          <span>{phrases["language.name"]}</span>
        </button>
      ))}
    </>
  );
}
