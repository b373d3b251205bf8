import { go } from "../device/route";
import { preferences } from "../device/storage";
import { joinTable } from "../net/api";
import { Button } from "../parts/Button";
import { TextForm } from "../parts/TextForm";
import { useSitting } from "../sitting/sitting";
import { digits, list, named, Say, sentences, t, words } from "../words/phrase";
import { Cover } from "./Cover";

export function Join({ onJoined }: { onJoined: () => void }) {
  const { code, state } = useSitting();
  const names = list(state.players.filter((player) => !player.left).map((player) => named(player.name)));

  async function join(name: string) {
    await joinTable(code, name);
    preferences.name.value = name;
    onJoined();
  }

  return (
    <Cover>
      <p class="welcome">
        <Say
          text={sentences(
            words("join.who", { code: digits(code), names }),
            state.locked ? words("error.locked") : state.status === "playing" && words("join.late"),
          )}
        />
      </p>
      {!state.locked && (
        <TextForm
          kind="name"
          label={t("name.label")}
          action={t(state.status === "playing" ? "name.join.late" : "name.join")}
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
