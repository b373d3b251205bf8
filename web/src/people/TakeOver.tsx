import { useEffect, useState } from "preact/hooks";
import { Button } from "../parts/Button";
import { once } from "../parts/taps";
import { type TableClient, useTable } from "../table/client";
import { named, Say, t, words } from "../words/phrase";

const PATIENCE_MS = 30_000;

const mayTakeOver = ({ state }: TableClient) =>
  state.seats.length > 0 &&
  state.me !== state.host &&
  !state.host_away &&
  (state.deputy || state.may_start || state.paused);

/** For a guest, when the host's page is open but the host may not be at it. */
export function TakeOver() {
  const table = useTable();
  const { state, host } = table;
  const name = { name: named(host?.name ?? "") };
  if (!mayTakeOver(table)) return null;
  return (
    <Button kind="quiet" icon="crown" onClick={() => table.send({ type: "take_over" })}>
      <span aria-live="polite">{t(state.takeover ? "takeover.asking" : "takeover.ask", name)}</span>
    </Button>
  );
}

/** Says that the table waits for its host. It offers to take over after a long wait, and to start if it may. */
export function AwaitHost({ what }: { what: "start" | "resume" }) {
  const table = useTable();
  const { host, state } = table;
  const [isLate, setLate] = useState(false);
  useEffect(() => {
    setLate(false);
    const timer = setTimeout(() => setLate(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [host?.id, state.players.length]);
  if (state.host_away && state.may_start)
    return (
      <Button kind="gold" icon="play" onClick={once(() => table.send({ type: "start" }))}>
        {t(state.status === "lobby" ? "lobby.start" : "result.rematch")}
      </Button>
    );
  if (mayTakeOver(table) && (isLate || state.takeover)) return <TakeOver />;
  return (
    <p class="aside" role="status">
      <Say text={words(what === "start" ? "lobby.waiting" : "pause.waiting", { name: named(host?.name ?? "") })} />
    </p>
  );
}
