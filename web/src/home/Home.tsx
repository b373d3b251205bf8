import { useState } from "preact/hooks";
import { IS_POCKET, isOnAPhone } from "../device/pocket";
import { go, readCode, route } from "../device/route";
import { preferences } from "../device/storage";
import { openTables } from "../device/store";
import { Button } from "../parts/Button";
import { Sheet } from "../parts/Sheet";
import { TextForm } from "../parts/TextForm";
import { tutorial, usePlayAlone } from "../table/alone";
import { ownFace } from "../table/own-face";
import { sitDown } from "../table/seats";
import { firstSettings } from "../table/settings";
import { Refused, useTransport } from "../transport/transport";
import { digits, t } from "../words/phrase";
import { Cover } from "./Cover";
import { Next } from "./Next";
import { QuickGame } from "./QuickGame";
import { isSafariTab, useIsAtRisk } from "./risk";

/** Where the pocket app sends those who want to play with friends. Empty if it hosts them itself. */
const SERVER: string = import.meta.env.VITE_SERVER ?? "";

/** A link such as `?host` opens one of these sheets, which is how the pocket app leads to a server. */
const FRIENDS = ["host", "join"] as const;

export function Home() {
  const transport = useTransport();
  const playAlone = usePlayAlone();
  const [sheet, setSheet] = useState<"host" | "share" | "join" | null>(
    () => FRIENDS.find((name) => route.value.has(name)) ?? null,
  );
  const open = (next: typeof sheet) => () => setSheet(next);
  const withFriends = (name: (typeof FRIENDS)[number]) => () =>
    IS_POCKET && SERVER && navigator.onLine ? location.assign(new URL(`?${name}`, SERVER)) : setSheet(name);
  const [last] = openTables();
  const isAtRisk = useIsAtRisk(isSafariTab());

  async function host(name: string) {
    const isShared = sheet === "share";
    const settings = isShared ? firstSettings.oneDevice() : firstSettings.friends();
    sitDown(await transport.createTable({ name, face: ownFace(), settings, private: isShared }));
    preferences.name.value = name;
  }

  function join(typed: string) {
    const code = readCode(typed);
    const [, fragment] = typed.match(/(?:#|%23)([a-z2-7]{40,})/i) ?? [];
    if (IS_POCKET ? !(isOnAPhone(code) && fragment) : code.length !== 6)
      throw new Refused(IS_POCKET ? "bad_link" : "no_table");
    go(`table=${code}`, IS_POCKET ? `#${fragment}` : "");
  }

  return (
    <Cover>
      <QuickGame />
      <Next />
      <div class="pairs">
        <Button icon="hint" onClick={() => playAlone(tutorial())}>
          {t("home.tutorial")}
        </Button>
        <Button icon="ladder" onClick={() => go("ladder")}>
          {t("ladder")}
        </Button>
        <Button icon="day" onClick={() => go("puzzle")}>
          {t("home.puzzle")}
        </Button>
        <Button icon="phone" onClick={open("share")}>
          {t("home.share")}
        </Button>
        <Button icon="people" class={SERVER && "without-python"} onClick={withFriends("host")}>
          {t("home.host")}
        </Button>
        <Button icon="keypad" class="without-python" onClick={withFriends("join")}>
          {t("home.join")}
        </Button>
      </div>
      <div class="row">
        <Button kind="quiet" icon="chart" onClick={() => go("games")}>
          {t("games")}
        </Button>
        {last && (
          <Button kind="quiet" icon="play" onClick={() => go(`table=${last.code}`)}>
            {IS_POCKET || last.summary?.isAlone ? t("saved.one") : t("home.back", { code: digits(last.code) })}
          </Button>
        )}
      </div>
      {isAtRisk && <p class="note welcome">{t("games.risk.short")}</p>}
      {sheet && (
        <Sheet title={t(`home.${sheet}`)} onClose={open(null)}>
          <p>{t(`home.${sheet}.about`)}</p>
          {sheet === "join" ? (
            <TextForm
              kind={IS_POCKET ? "link" : "code"}
              label={t("code.label")}
              action={t("code.go")}
              onSubmit={join}
            />
          ) : (
            <TextForm
              kind="name"
              label={t("name.label")}
              action={t("name.host")}
              initial={preferences.name.value}
              onSubmit={host}
            />
          )}
        </Sheet>
      )}
    </Cover>
  );
}
