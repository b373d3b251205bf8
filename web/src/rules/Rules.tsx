import { useSignal } from "@preact/signals";
import { Face } from "../parts/Art";
import { Button } from "../parts/Button";
import { Icon, IconButton } from "../parts/Icon";
import { Sheet } from "../parts/Sheet";
import { CHARACTERS } from "../protocol";
import type { Key } from "../words/language";
import { characterName } from "../words/narration";
import { t } from "../words/phrase";
import "./rules.css";

const HOUSE_RULES = ["minister_knows", "repeat_rotation", "bluff_fine", "round_limit"] as const;

export function RulesButton({ labelled = false }: { labelled?: boolean }) {
  const isOpen = useSignal(false);
  const toggle = () => {
    isOpen.value = !isOpen.value;
  };
  return (
    <>
      {labelled ? (
        <Button kind="quiet" icon="rules" onClick={toggle}>
          {t("rules.title")}
        </Button>
      ) : (
        <IconButton name="rules" label={t("rules.title")} onClick={toggle} />
      )}
      {isOpen.value && (
        <Sheet title={t("rules.title")} onClose={toggle}>
          <Rules />
        </Sheet>
      )}
    </>
  );
}

function Rules() {
  return (
    <div class="rules">
      <p class="lead">{t("rules.goal")}</p>
      <h3>{t("rules.turn")}</h3>
      <ul class="choices">
        {(
          [
            ["left", "rotate"],
            ["eye", "peek"],
            ["crown", "claim"],
          ] as const
        ).map(([icon, choice]) => (
          <li key={choice}>
            <Icon name={icon} />
            <p>
              <b>{t(`rules.${choice}.name`)}</b> {t(`rules.${choice}`)}
            </p>
          </li>
        ))}
      </ul>
      <p class="note">{t("rules.rulings")}</p>
      <Ruling text="rules.turn.ruling" />
      <h3>{t("rules.characters")}</h3>
      {CHARACTERS.map((character) => (
        <div key={character} class="character">
          <span aria-hidden="true">
            <Face character={character} />
          </span>
          <div>
            <h4>{characterName(character)}</h4>
            <p>{t(`rules.${character}`)}</p>
            <Ruling text={`rules.${character}.ruling`} />
          </div>
        </div>
      ))}
      {(["challenge", "setup", "end"] as const).map((part) => (
        <>
          <h3>{t(`rules.${part}.name`)}</h3>
          <p>{t(`rules.${part}`)}</p>
          <Ruling text={`rules.${part}.ruling`} />
        </>
      ))}
      <h3>{t("settings.rules")}</h3>
      <p>{t("rules.house")}</p>
      {HOUSE_RULES.map((rule) => (
        <p key={rule}>
          <b>{t(`settings.${rule}`)}.</b> {t(`settings.${rule}.about`)}
        </p>
      ))}
      <h3>{t("credit.title")}</h3>
      <p>{t("credit.long")}</p>
    </div>
  );
}

function Ruling({ text }: { text: Key }) {
  return (
    <p class="ruling">
      <b>{t("rules.ruling")}</b> {t(text)}
    </p>
  );
}
