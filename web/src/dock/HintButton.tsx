import { Button } from "../parts/Button";
import { IconButton } from "../parts/Icon";
import { useTable } from "../table/client";
import { t } from "../words/phrase";

export function HintButton({ compact = false }: { compact?: boolean }) {
  const table = useTable();
  if (table.state.terms.memory !== "learning" || table.isShared || table.state.lesson) return null;
  const ask = () => table.send({ type: "hint" });
  return compact ? (
    <IconButton name="hint" label={t("hint")} onClick={ask} />
  ) : (
    <Button kind="quiet" icon="hint" onClick={ask}>
      {t("hint")}
    </Button>
  );
}
