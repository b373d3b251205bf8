import { useState } from "preact/hooks";
import { Button } from "../parts/Button";
import { SelectField, Stepper, Switch } from "../parts/Fields";
import { Sheet } from "../parts/Sheet";
import { HOUSE_RULES, PRESETS, type Preset, type Rules } from "../protocol";
import { ChangedRules } from "../rules/ChangedRules";
import { useTable } from "../table/client";
import { configure } from "../table/settings";
import { number, t } from "../words/phrase";
import { changedRules } from "../words/rules";
import "./presets.css";

/** A rule with more values than this gets a list, since stepping through them would take too many taps. */
const MOST_STEPS = 10;

interface Props {
  rules: Rules;
  set: (rules: Partial<Rules>) => void;
}

/** The host chooses a preset, or single rules one tap further in. Everyone sees what differs. */
export function HouseRules() {
  const table = useTable();
  const { rules } = table.state.settings;
  const [isOpen, setOpen] = useState(false);
  const toggle = () => setOpen(!isOpen);
  const set: Props["set"] = (rules) => configure(table, { rules });
  return (
    <section class="panel">
      <h2>{t("settings.rules")}</h2>
      {table.isHost ? (
        <Presets rules={rules} set={set} />
      ) : (
        !changedRules(rules).length && <p class="note">{t("preset.published.about")}</p>
      )}
      <ChangedRules rules={rules} />
      {table.isHost && (
        <Button kind="quiet" icon="sliders" onClick={toggle}>
          {t("settings.single_rules")}
        </Button>
      )}
      {table.isHost && isOpen && (
        <Sheet title={t("settings.rules")} onClose={toggle}>
          <SingleRules rules={rules} set={set} />
        </Sheet>
      )}
    </section>
  );
}

function Presets({ rules, set }: Props) {
  return (
    <fieldset class="presets" aria-label={t("settings.rules")}>
      {(Object.keys(PRESETS) as Preset[]).map((preset) => (
        <button
          key={preset}
          type="button"
          aria-pressed={!changedRules(rules, PRESETS[preset]).length}
          onClick={() => set(PRESETS[preset])}
        >
          <b>{t(`preset.${preset}`)}</b>
          <small>{t(`preset.${preset}.about`)}</small>
        </button>
      ))}
    </fieldset>
  );
}

function SingleRules({ rules, set }: Props) {
  return (
    <fieldset>
      {HOUSE_RULES.map(({ name, values }) => {
        const onChange = (value: number | boolean) => set({ [name]: value });
        const field = { key: name, label: t(`rule.${name}`), note: t(`rule.${name}.about`), onChange };
        if (!values) return <Switch {...field} on={Boolean(rules[name])} />;
        const value = Number(rules[name]);
        if (values.length <= MOST_STEPS) return <Stepper {...field} value={value} values={values} />;
        return <SelectField {...field} value={value} options={values.map((one) => [one, number(one)])} />;
      })}
    </fieldset>
  );
}
