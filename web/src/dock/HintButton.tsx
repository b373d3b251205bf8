import { Button } from "../parts/Button";
import { IconButton } from "../parts/Icon";
import { useSitting } from "../sitting/sitting";
import { t } from "../words/phrase";

export function HintButton({ compact = false }: { compact?: boolean }) {
  const sitting = useSitting();
  if (sitting.state.terms.memory !== "learning" || sitting.isShared || sitting.state.lesson) return null;
  const ask = () => sitting.send({ type: "hint" });
  return compact ? (
    <IconButton name="hint" label={t("hint")} onClick={ask} />
  ) : (
    <Button kind="quiet" icon="hint" onClick={ask}>
      {t("hint")}
    </Button>
  );
}
