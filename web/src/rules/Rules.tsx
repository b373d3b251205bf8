import { useState } from "preact/hooks";
import { IS_POCKET } from "../device/pocket";
import { Face } from "../parts/Art";
import { Button } from "../parts/Button";
import { Icon, IconButton } from "../parts/Icon";
import { Sheet } from "../parts/Sheet";
import { CHARACTERS, HOUSE_RULES, PRESETS, type RuleName, type Rules } from "../protocol";
import type { Key } from "../words/language";
import { characterName } from "../words/narration";
import { plain, t } from "../words/phrase";
import { ruleValue, underRules } from "../words/rules";
import { ChangedRules } from "./ChangedRules";
import "./rules.css";

/** Each part's rulings, with the house rule that reads the sheet the other way, if there is one. */
const RULINGS = {
  turn: [["rules.turn.ruling"]],
  king: [["rules.king.ruling"], ["rules.king.ruling.payer", "king_pays_answer"]],
  thief: [["rules.thief.ruling"]],
  minister: [["rules.minister.ruling"], ["rules.minister.ruling.swap", "minister_knows"]],
  executioner: [["rules.executioner.ruling"]],
  sheriff: [["rules.sheriff.ruling", "sheriff_extra"]],
  peasant: [["rules.peasant.ruling"], ["rules.peasant.ruling.poor", "must_afford"]],
  challenge: [
    ["rules.challenge.ruling"],
    ["rules.challenge.ruling.poor", "must_afford"],
    ["rules.challenge.ruling.false", "bluff_fine"],
  ],
  setup: [["rules.setup.ruling"]],
  end: [["rules.end.ruling"], ["rules.end.ruling.limit", "round_limit"]],
} satisfies Record<string, [Key, RuleName?][]>;

export function RulesButton({ rules, labelled = false }: { rules?: Rules; labelled?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const toggle = () => setOpen(!isOpen);
  return (
    <>
      {labelled ? (
        <Button kind="quiet" icon="rules" onClick={toggle}>
          {t("rules.title")}
        </Button>
      ) : (
        <IconButton name="rules" label={t("rules.title")} onClick={toggle} />
      )}
      {isOpen && <RulesSheet rules={rules} onClose={toggle} />}
    </>
  );
}

export function RulesSheet({ rules = PRESETS.published, onClose }: { rules?: Rules; onClose: () => void }) {
  return (
    <Sheet title={t("rules.title")} onClose={onClose}>
      <RulesPage rules={rules} />
    </Sheet>
  );
}

function RulesPage({ rules }: { rules: Rules }) {
  const say = (key: Key) => plain(underRules(rules, key));
  const rulings = (part: keyof typeof RULINGS) => (
    <p class="ruling">
      <b>{t("rules.ruling")}</b>
      {RULINGS[part].map(([text, rule]) => (
        <>
          {` ${say(text)} `}
          {rule && <i>{t("rules.see", { rule: t(`rule.${rule}`) })}</i>}
        </>
      ))}
    </p>
  );
  return (
    <div class="rules" key={JSON.stringify(rules)} translate>
      <p class="lead">{t("rules.goal")}</p>
      <ChangedRules rules={rules} />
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
              <b>{t(`rules.${choice}.name`)}</b> {say(`rules.${choice}`)}
            </p>
          </li>
        ))}
      </ul>
      <p class="note">{t("rules.rulings")}</p>
      {rulings("turn")}
      <h3>{t("rules.characters")}</h3>
      {CHARACTERS.map((character) => (
        <div key={character} class="character">
          <span aria-hidden="true">
            <Face character={character} />
          </span>
          <div>
            <h4>{characterName(character)}</h4>
            <p>{say(`rules.${character}`)}</p>
            {rulings(character)}
          </div>
        </div>
      ))}
      {(["challenge", "setup", "end"] as const).map((part) => (
        <>
          <h3>{t(`rules.${part}.name`)}</h3>
          <p>{say(`rules.${part}`)}</p>
          {rulings(part)}
        </>
      ))}
      <h3>{t("settings.rules")}</h3>
      <p>{t("rules.house")}</p>
      {HOUSE_RULES.map(({ name }) => (
        <p key={name}>
          <b>
            {t(`rule.${name}`)}: {ruleValue(rules[name])}.
          </b>{" "}
          {t(`rule.${name}.about`)}
        </p>
      ))}
      <h3>{t("credit.title")}</h3>
      <p>{t("credit.long")}</p>
      {IS_POCKET && (
        <a href="licences.txt" target="_blank" rel="noopener">
          {t("credit.licences")}
        </a>
      )}
    </div>
  );
}
