import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import { useMemo, useState } from "preact/hooks";
import { isOnAPhone } from "../device/pocket";
import { go } from "../device/route";
import { preferences } from "../device/storage";
import { formerToken, saveToken } from "../device/tokens";
import { Button } from "../parts/Button";
import { TextForm } from "../parts/TextForm";
import { once } from "../parts/taps";
import { PLAYERS, type PlayerInfo, type State } from "../protocol";
import type { TableClient } from "../table/client";
import { ownFace } from "../table/own-face";
import { isAway } from "../table/selectors";
import { useTransport } from "../transport/transport";
import { digits, list, named, Say, sentences, t, type Words, words } from "../words/phrase";
import { toastError } from "../words/toast";
import { Cover } from "./Cover";

const collator = new Intl.Collator("fa", { sensitivity: "base", ignorePunctuation: true });
const isSameName = (one: string, other: string) => collator.compare(one, other) === 0;

/** What a newcomer can expect. */
function outlook({ locked, status, players, waiting }: State) {
  const next = [...players, ...waiting].filter((player) => player.plays_next);
  if (locked) return "error.locked";
  if (next.filter((player) => !player.bot).length === PLAYERS.most)
    return status === "lobby" ? "error.full" : "join.no_seat";
  return status === "playing" ? "join.late" : null;
}

interface Props {
  code: string;
  /** Null if the host is out of reach, or the table has all the spectators that it can take. It may still have a seat. */
  state: State | null;
  trouble: Words | null;
  onJoined: () => void;
}

export function Join({ code, state, trouble, onJoined }: Props) {
  const transport = useTransport();
  // The table knows a browser that it has removed by its former token.
  const token = useMemo(() => formerToken(code) ?? bytesToHex(randomBytes(24)), [code]);
  const [twin, setTwin] = useState<{ player: PlayerInfo; typed: string } | null>(null);
  const people = state ? [...state.players, ...state.waiting].filter((player) => !player.bot) : [];
  const names = list(state?.players.filter((player) => !player.left).map((player) => named(player.name)) ?? []);
  const note = state && outlook(state);

  const who = words(!state ? "error.crowded" : isOnAPhone(code) ? "join.here" : "join.who", {
    code: digits(code),
    names,
  });

  async function join(name: string, returns_as?: number) {
    await transport.joinTable(code, { name, face: ownFace(), token, returns_as });
    saveToken(code, token);
    preferences.name.value = name;
    onJoined();
  }

  const joinOnTap = (name: string, returnsAs?: number) => once(() => join(name, returnsAs).catch(toastError));

  function submit(typed: string) {
    const player = people.find(({ name }) => isSameName(name, typed));
    return player ? setTwin({ player, typed }) : join(typed);
  }

  if (twin) {
    const name = { name: named(twin.player.name) };
    return (
      <Cover>
        <p class="welcome" role="alert">
          <Say text={words("join.twin", name)} />
        </p>
        <Button kind="gold" onClick={joinOnTap(twin.player.name, twin.player.id)}>
          {t("join.twin.yes")}
        </Button>
        <Button onClick={joinOnTap(twin.typed)}>{t("join.twin.no", name)}</Button>
        <Button kind="quiet" onClick={() => setTwin(null)}>
          {t("back")}
        </Button>
      </Cover>
    );
  }
  return (
    <Cover>
      <p class="welcome" role="status">
        <Say text={trouble ?? sentences(who, note && words(note))} />
      </p>
      <TextForm
        kind="name"
        label={t("name.label")}
        action={t(note === "join.late" ? "name.join.late" : note === "join.no_seat" ? "name.join.queue" : "name.join")}
        waiting={trouble ? t("name.join.waiting") : undefined}
        initial={preferences.name.value}
        onSubmit={submit}
      />
      {people.filter(isAway).map(({ id, name }) => (
        <Button key={id} kind="quiet" icon="person" onClick={joinOnTap(name, id)}>
          {t("join.returns", { name: named(name) })}
        </Button>
      ))}
      <Button kind="quiet" icon="screen" onClick={() => go(`table=${code}&watch`)}>
        {t("join.watch")}
      </Button>
      {trouble && (
        <Button kind="quiet" onClick={() => go("")}>
          {t("menu.home")}
        </Button>
      )}
    </Cover>
  );
}

/** For someone who has asked to be let in. */
export function AwaitAdmission({ table }: { table: TableClient }) {
  const { host, state } = table;
  const claimed = table.player(state.requests.find(({ id }) => id === state.me)?.returns_as ?? null);
  const answerer = [host, ...state.players].find((player) => player && !player.bot && !isAway(player));
  const news =
    claimed && !isAway(claimed)
      ? words("request.open_elsewhere", { name: named(claimed.name) })
      : answerer
        ? words("request.waiting", { name: named(answerer.name) })
        : words("request.nobody");
  return (
    <Cover>
      <p class="welcome" role="status">
        <Say text={news} />
      </p>
      <Button onClick={table.leave}>{t("request.cancel")}</Button>
    </Cover>
  );
}
