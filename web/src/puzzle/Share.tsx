import { useRef, useState } from "preact/hooks";
import { Button } from "../parts/Button";
import { copyFrom } from "../parts/clipboard";
import { Sheet } from "../parts/Sheet";
import { t } from "../words/phrase";

export function Share({ line }: { line: string }) {
  const [isOpen, setOpen] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  return (
    <>
      <Button icon="share" onClick={() => setOpen(true)}>
        {t("invite.share")}
      </Button>
      {isOpen && (
        <Sheet title={t("puzzle.share")} onClose={() => setOpen(false)}>
          <textarea ref={field} class="share-line" readOnly rows={4} value={line} aria-label={t("puzzle.share")} />
          <p class="note">{t("puzzle.share.about")}</p>
          <div class="row">
            {"share" in navigator && (
              <Button icon="share" onClick={() => navigator.share({ text: line }).catch(() => {})}>
                {t("invite.share")}
              </Button>
            )}
            <Button kind="gold" icon="copy" onClick={() => copyFrom(field.current, "puzzle.share")}>
              {t("puzzle.share.copy")}
            </Button>
          </div>
        </Sheet>
      )}
    </>
  );
}
