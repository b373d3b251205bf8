import { useRef } from "preact/hooks";
import { isOnAPhone } from "../device/pocket";
import { preferences } from "../device/storage";
import { isOwnTable } from "../device/tokens";
import { Button } from "../parts/Button";
import { SelectField } from "../parts/Fields";
import { useResolved } from "../parts/hooks";
import { copyFrom, share } from "../parts/sharing";
import { useTable } from "../table/client";
import { useTransport } from "../transport/transport";
import { digits, t } from "../words/phrase";
import "./invitation.css";

const hostOf = (link: string) => new URL(link).hostname;
const isThisComputer = (link: string) => /^(localhost|127\.[\d.]+|\[::1\])$/.test(hostOf(link));

/** `bare` is for a shared screen, where nobody can tap. */
export function Invitation({ bare = false }: { bare?: boolean }) {
  const table = useTable();
  const { code, invitation: usual, locked } = table.state;
  const transport = useTransport();
  const links = useResolved(usual, async () =>
    isThisComputer(location.href) ? transport.invitations(code).catch(() => []) : [],
  );
  const invitation = links?.find((link) => hostOf(link) === preferences.address.value) ?? usual;
  const qrCode = useResolved(invitation, () => transport.qrCodeUrl(code, invitation));
  const field = useRef<HTMLInputElement>(null);

  const copy = () => copyFrom(field.current);
  const send = () => share({ title: t("title"), url: invitation }, copy);

  if (locked) {
    return table.isHost ? (
      <Button icon="lock" onClick={() => table.send({ type: "lock", on: false })}>
        {t("invite.unlock")}
      </Button>
    ) : (
      <p class="note">{t("error.locked")}</p>
    );
  }
  return (
    <div class="invitation">
      <img src={qrCode} alt={t("invite.qr")} />
      <div>
        <p>{t("invite.scan")}</p>
        {!isOnAPhone(code) && (
          <p class="code" dir="ltr">
            {digits(code)}
          </p>
        )}
        {!bare &&
          ("share" in navigator ? (
            <div class="row">
              <Button icon="share" onClick={send}>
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
      {!(bare && isOnAPhone(code)) && (
        <input ref={field} readOnly dir="ltr" value={invitation} aria-label={t("invite.link")} />
      )}
      {!bare && isOwnTable(code) && <p class="note">{t("invite.dealer")}</p>}
      {!bare && isThisComputer(invitation) && <p>{t("invite.unreachable")}</p>}
      {!bare && links && links.length > 1 && (
        <SelectField
          label={t("invite.address")}
          note={t("invite.address.about")}
          value={hostOf(invitation)}
          options={links.map((link) => [hostOf(link), hostOf(link)])}
          onChange={(address) => {
            preferences.address.value = address;
          }}
        />
      )}
    </div>
  );
}
