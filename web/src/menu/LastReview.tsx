import { go, route, withReview } from "../device/route";
import { Button } from "../parts/Button";
import { useTable } from "../table/client";
import { t } from "../words/phrase";

/** Of the table's last game, or else of the game from which a moment is being tried again. */
export function LastReview() {
  const { last_review } = useTable().state;
  const id = last_review ?? route.value.get("from");
  if (!id) return null;
  return (
    <Button kind="quiet" icon="chart" onClick={() => go(withReview(id))}>
      {t(last_review ? "review.last" : "review.back")}
    </Button>
  );
}
