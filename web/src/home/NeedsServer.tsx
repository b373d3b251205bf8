import { Button } from "../parts/Button";
import { t } from "../words/phrase";

/** Where the pocket app sends those who want to play with friends. Empty if it was built with no server. */
export const SERVER: string = import.meta.env.VITE_SERVER ?? "";

/** Why the pocket app cannot host or join friends just now. */
export function NeedsServer({ onShare }: { onShare: () => void }) {
  return (
    <>
      <p>{t(SERVER ? "app.server.offline" : "app.server.none")}</p>
      {!SERVER && <p>{t("app.server.how")}</p>}
      <p class="note">{t("app.server.instead")}</p>
      <Button kind="gold" icon="phone" onClick={onShare}>
        {t("home.share")}
      </Button>
    </>
  );
}
