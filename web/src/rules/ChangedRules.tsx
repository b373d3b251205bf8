import { PRESETS, type Rules } from "../protocol";
import { t } from "../words/phrase";
import { changedRules, ruleValue } from "../words/rules";
import "./changed-rules.css";

/** How these rules differ from the published game. Nothing is drawn if they do not. */
export function ChangedRules({ rules }: { rules: Rules }) {
  const changed = changedRules(rules);
  if (!changed.length) return null;
  return (
    <div class="changed-rules">
      <p>{t("rules.changed")}</p>
      <ul>
        {changed.map((name) => (
          <li key={name}>
            {t(`rule.${name}`)} <b>{ruleValue(rules[name])}</b>
            {typeof rules[name] === "number" && (
              <small> {t("settings.usual", { value: ruleValue(PRESETS.published[name]) })}</small>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
