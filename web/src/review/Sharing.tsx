import { useRef } from "preact/hooks";
import { IS_POCKET } from "../device/pocket";
import { change } from "../device/store";
import { tokenForReview } from "../device/tokens";
import { Button } from "../parts/Button";
import { ConfirmButton } from "../parts/ConfirmButton";
import { copyFrom, downloadJson } from "../parts/sharing";
import type { ReviewReply } from "../protocol";
import { useTransport } from "../transport/transport";
import { t } from "../words/phrase";
import { toastError } from "../words/toast";

interface Props {
  id: string;
  reply: ReviewReply;
  onDeleted: () => void;
}

/** Sharing, saving and deleting a stored review. */
export function Sharing({ id, reply: { link, days, record }, onDeleted }: Props) {
  const transport = useTransport();
  const field = useRef<HTMLInputElement>(null);
  const token = (link || IS_POCKET) && tokenForReview(id);
  const forget = () => change("remove", "games", id).then(onDeleted);
  const remove = (token: string) => transport.deleteReview(id, token).then(forget, toastError);

  return (
    <section class="sharing">
      <h2>{t("review.share")}</h2>
      <p class="note">{link ? t("review.kept", { days }) : t("review.kept.here")}</p>
      {link && <input ref={field} readOnly dir="ltr" value={link} aria-label={t("review.link")} />}
      <div class="row">
        {link && (
          <Button icon="copy" onClick={() => copyFrom(field.current)}>
            {t("invite.copy")}
          </Button>
        )}
        <Button icon="download" onClick={() => downloadJson(record, `ktm-${id.slice(0, 6)}.json`)}>
          {t("result.record")}
        </Button>
      </div>
      {token && (
        <ConfirmButton
          kind="quiet"
          label={t("review.delete")}
          confirmation={t("review.delete.confirm")}
          onConfirm={() => remove(token)}
        />
      )}
    </section>
  );
}
