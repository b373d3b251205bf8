import { useSignal } from "@preact/signals";
import { go, readCode } from "../device/route";
import { preferences } from "../device/storage";
import { createTable, Refused } from "../net/api";
import { Button } from "../parts/Button";
import { Sheet } from "../parts/Sheet";
import { TextForm } from "../parts/TextForm";
import { toast } from "../parts/Toasts";
import type { NewTable } from "../protocol";
import { digits, t, words } from "../words/phrase";
import { Cover } from "./Cover";

let opening = false;

/** One tap to a game, with no name asked. */
export async function playAlone(table: Omit<NewTable, "name"> = { bots: ["easy", "medium", "easy"], start: true }) {
  if (opening) return;
  opening = true;
  try {
    go(`table=${await createTable({ name: preferences.name.value || t("name.default"), ...table })}`);
  } catch (error) {
    toast(words(`error.${error instanceof Refused ? error.code : "offline"}`));
  } finally {
    opening = false;
  }
}

export function Home() {
  const door = useSignal<"host" | "share" | "join" | null>(null);
  const open = (next: typeof door.value) => () => {
    door.value = next;
  };
  const lastTable = preferences.lastTable.value;

  async function host(name: string) {
    const code = await createTable({ name });
    preferences.name.value = name;
    go(`table=${code}${door.value === "share" ? "&one-device" : ""}`);
  }

  function join(typed: string) {
    const code = readCode(typed);
    if (code.length !== 6) throw new Refused("no_table");
    go(`table=${code}`);
  }

  return (
    <Cover>
      <Button kind="gold" icon="play" onClick={() => playAlone()}>
        {t("home.bots")}
      </Button>
      <div class="pairs">
        <Button icon="people" onClick={open("host")}>
          {t("home.host")}
        </Button>
        <Button icon="keypad" onClick={open("join")}>
          {t("home.join")}
        </Button>
        <Button icon="hint" onClick={() => playAlone({ tutorial: true })}>
          {t("home.tutorial")}
        </Button>
        <Button icon="phone" onClick={open("share")}>
          {t("home.share")}
        </Button>
      </div>
      <div class="row">
        <Button kind="quiet" icon="chart" onClick={() => go("review")}>
          {t("review.open")}
        </Button>
        {lastTable && (
          <Button kind="quiet" onClick={() => go(`table=${lastTable}`)}>
            {t("home.back", { code: digits(lastTable) })}
          </Button>
        )}
      </div>
      {door.value && (
        <Sheet title={t(`home.${door.value}`)} onClose={open(null)}>
          <p>{t(`home.${door.value}.about`)}</p>
          {door.value === "join" ? (
            <TextForm kind="code" label={t("code.label")} action={t("code.go")} onSubmit={join} />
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
