import { useMemo } from "preact/hooks";
import { go } from "../device/route";
import { preferences } from "../device/storage";
import { joinTable, newToken } from "../net/api";
import { Button } from "../parts/Button";
import { TextForm } from "../parts/TextForm";
import type { State } from "../protocol";
import { digits, list, named, Say, sentences, t, words } from "../words/phrase";
import { Cover } from "./Cover";

/** There is no `state` if the table has all the spectators that it can take. It may still have a seat. */
export function Join({ code, state, onJoined }: { code: string; state: State | null; onJoined: () => void }) {
  const token = useMemo(newToken, [code]);
  const names = list(state?.players.filter((player) => !player.left).map((player) => named(player.name)) ?? []);

  async function join(name: string) {
    await joinTable(code, name, token);
    preferences.name.value = name;
    onJoined();
  }

  return (
    <Cover>
      <p class="welcome">
        <Say
          text={sentences(
            state ? words("join.who", { code: digits(code), names }) : words("error.crowded"),
            state?.locked ? words("error.locked") : state?.status === "playing" && words("join.late"),
          )}
        />
      </p>
      {!state?.locked && (
        <TextForm
          kind="name"
          label={t("name.label")}
          action={t(state?.status === "playing" ? "name.join.late" : "name.join")}
          initial={preferences.name.value}
          onSubmit={join}
        />
      )}
      <Button kind="quiet" icon="screen" onClick={() => go(`table=${code}&watch`)}>
        {t("join.watch")}
      </Button>
    </Cover>
  );
}
