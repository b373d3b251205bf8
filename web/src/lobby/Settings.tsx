import { Choice, Switch } from "../parts/Fields";
import type { Configure } from "../protocol";
import { useSitting } from "../sitting/sitting";
import { coins, number, plain, t } from "../words/phrase";

type Clock = number | null;

const MEMORIES = ["table", "relaxed", "learning"] as const;

/** The usual choices, and the present one if a program set another. */
const including = (value: number | null, usual: number[]) =>
  [...new Set([...usual, value ?? usual[0] ?? 0])].sort((a, b) => a - b);

const clocks = (value: Clock, usual: number[]): [Clock, string][] => [
  ...including(value, usual).map((seconds): [Clock, string] => [seconds, t("settings.seconds", { seconds })]),
  [null, t("settings.untimed")],
];

/** Shows the terms as they would be if the game began now. Only the host, in the lobby, can change them. */
export function Settings() {
  const sitting = useSitting();
  const { settings, terms, status } = sitting.state;
  const { rules } = settings;
  const set = (chosen: Configure["settings"]) => sitting.send({ type: "settings", settings: chosen });
  return (
    <fieldset disabled={!sitting.isHost || status !== "lobby"}>
      <Choice
        label={t("settings.memory")}
        note={t(`memory.${terms.memory}.about`)}
        value={terms.memory}
        options={MEMORIES.map((memory) => [memory, t(`memory.${memory}`)])}
        onChange={(memory) => set({ memory })}
      />
      <Choice
        label={t("settings.turn")}
        note={t("settings.turn.about")}
        value={terms.turn_seconds}
        options={clocks(terms.turn_seconds, [20, 45, 90, 180])}
        onChange={(turn_seconds) => set({ turn_seconds })}
      />
      <Choice
        label={t("settings.answer")}
        note={t("settings.answer.about")}
        value={terms.answer_seconds}
        options={clocks(terms.answer_seconds, [5, 8, 15, 30, 90])}
        onChange={(answer_seconds) => set({ answer_seconds })}
      />
      <h3>{t("settings.rules")}</h3>
      <Switch
        label={t("settings.minister_knows")}
        note={t("settings.minister_knows.about")}
        on={rules.minister_knows}
        onChange={(minister_knows) => set({ rules: { minister_knows } })}
      />
      <Switch
        label={t("settings.repeat_rotation")}
        note={t("settings.repeat_rotation.about")}
        on={rules.repeat_rotation}
        onChange={(repeat_rotation) => set({ rules: { repeat_rotation } })}
      />
      <Choice
        label={t("settings.bluff_fine")}
        note={t("settings.bluff_fine.about")}
        value={rules.bluff_fine}
        options={[0, 1, 2, 3].map((fine) => [fine, fine ? plain(coins(fine)) : t("settings.no_fine")])}
        onChange={(bluff_fine) => set({ rules: { bluff_fine } })}
      />
      <Choice
        label={t("settings.round_limit")}
        note={t("settings.round_limit.about")}
        value={rules.round_limit}
        options={including(rules.round_limit, [3, 5, 10, 20, 50, 200]).map((rounds) => [rounds, number(rounds)])}
        onChange={(round_limit) => set({ rules: { round_limit } })}
      />
    </fieldset>
  );
}
