import { useRef } from "preact/hooks";
import { copyFrom } from "../device/clipboard";
import { Button } from "../parts/Button";
import { useSitting } from "../sitting/sitting";
import { digits, t } from "../words/phrase";
import "./invitation.css";

/** `bare` is for a shared screen, where nobody can tap. */
export function Invitation({ bare = false }: { bare?: boolean }) {
  const { code, invitation } = useSitting().state;
  const field = useRef<HTMLInputElement>(null);

  const copy = () => copyFrom(field.current);
  const share = () => navigator.share({ title: t("title"), url: invitation }).catch(() => {});

  return (
    <div class="invitation">
      <img src={`api/tables/${code}/qr.svg`} alt={t("invite.qr")} />
      <div>
        <p>{t("invite.scan")}</p>
        <p class="code" dir="ltr">
          {digits(code)}
        </p>
        {!bare &&
          ("share" in navigator ? (
            <div class="row">
              <Button icon="share" onClick={share}>
                {t("invite.share")}
              </Button>
              <Button onClick={copy}>{t("invite.copy")}</Button>
            </div>
          ) : (
            <Button icon="copy" onClick={copy}>
              {t("invite.copy")}
            </Button>
          ))}
      </div>
      <input ref={field} readOnly dir="ltr" value={invitation} aria-label={t("invite.link")} />
    </div>
  );
}
