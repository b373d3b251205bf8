import { SelectField } from "../parts/Fields";
import { type Configure, PACES } from "../protocol";
import { useTable } from "../table/client";
import { configure } from "../table/settings";
import { t } from "../words/phrase";

type Clock = number | null;

const MEMORIES = ["table", "relaxed", "learning"] as const;

/** The usual choices, and the present one if a program set another. */
const including = (value: number | null, usual: number[]) =>
  [...new Set([...usual, value ?? usual[0] ?? 0])].sort((a, b) => a - b);

const clocks = (value: Clock, usual: number[]): [Clock, string][] => [
  ...including(value, usual).map((seconds): [Clock, string] => [seconds, t("settings.seconds", { seconds })]),
  [null, t("settings.untimed")],
];

export function PaceField() {
  const table = useTable();
  const { pace } = table.state.settings;
  return (
    <SelectField
      label={t("settings.pace")}
      note={t(`pace.${pace}.about`)}
      value={pace}
      options={PACES.map((pace) => [pace, t(`pace.${pace}`)])}
      onChange={(pace) => configure(table, { pace })}
    />
  );
}

/** Shows the terms as they would be if the game began now. Only the host, in the lobby, can change them. */
export function Settings() {
  const table = useTable();
  const { terms, status } = table.state;
  const set = (chosen: Configure["settings"]) => configure(table, chosen);
  return (
    <fieldset disabled={!table.isHost || status !== "lobby"}>
      {(status === "lobby" || !table.setsPace) && <PaceField />}
      <SelectField
        label={t("settings.memory")}
        note={t(
          terms.memory === "learning" && table.isShared ? "memory.learning.shared" : `memory.${terms.memory}.about`,
        )}
        value={terms.memory}
        options={MEMORIES.map((memory) => [memory, t(`memory.${memory}`)])}
        onChange={(memory) => set({ memory })}
      />
      <SelectField
        label={t("settings.turn")}
        note={t("settings.turn.about")}
        value={terms.turn_seconds}
        options={clocks(terms.turn_seconds, [20, 45, 90, 180])}
        onChange={(turn_seconds) => set({ turn_seconds })}
      />
      <SelectField
        label={t("settings.answer")}
        note={t("settings.answer.about")}
        value={terms.answer_seconds}
        options={clocks(terms.answer_seconds, [5, 8, 15, 30, 90])}
        onChange={(answer_seconds) => set({ answer_seconds })}
      />
    </fieldset>
  );
}
