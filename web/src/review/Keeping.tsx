import { useRef, useState } from "preact/hooks";
import { copyFrom } from "../device/clipboard";
import { tokenForReview } from "../device/storage";
import { useDoubleTapGuard } from "../game/input";
import { deleteReview, type Refused, reviewPath } from "../net/api";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import { toast } from "../parts/Toasts";
import { t, words } from "../words/phrase";

/** Sharing, saving and deleting a stored review. */
export function Keeping({
  id,
  link,
  days,
  onDeleted,
}: {
  id: string;
  link: string;
  days: number;
  onDeleted: () => void;
}) {
  const field = useRef<HTMLInputElement>(null);
  const [confirming, setConfirming] = useState(false);
  const token = tokenForReview(id);
  const area = useRef<HTMLElement>(null);
  useDoubleTapGuard(area, String(confirming));

  function remove() {
    if (confirming && token)
      deleteReview(id, token).then(onDeleted, ({ code }: Refused) => toast(words(`error.${code}`)));
    setConfirming(true);
  }

  return (
    <section class="keeping" ref={area}>
      <h2>{t("review.share")}</h2>
      <p class="note">{t("review.kept", { days })}</p>
      <input ref={field} readOnly dir="ltr" value={link} aria-label={t("review.link")} />
      <div class="row">
        <Button icon="copy" onClick={() => copyFrom(field.current)}>
          {t("invite.copy")}
        </Button>
        <a class="button plain" href={`${reviewPath(id)}/record`} download>
          <Icon name="download" />
          {t("result.record")}
        </a>
      </div>
      {token && (
        <Button kind={confirming ? "red" : "quiet"} onClick={remove}>
          {t(confirming ? "review.delete.confirm" : "review.delete")}
        </Button>
      )}
    </section>
  );
}
