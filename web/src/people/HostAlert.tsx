import type { ComponentChildren } from "preact";
import { Button } from "../parts/Button";
import { once } from "../parts/taps";
import { isAway, useTable } from "../table/client";
import { named, Say, t, type Words, words } from "../words/phrase";
import "./alert.css";

/** A line across the top of the page. It takes its own room, so it covers nothing. */
export function Alert({ text, children }: { text: Words; children: ComponentChildren }) {
  return (
    <div class="alert">
      <p role="alert">
        <Say text={text} />
      </p>
      {children}
    </div>
  );
}

/** What someone is waiting for the host to answer. */
export function HostAlert() {
  const table = useTable();
  const { takeover, requests } = table.state;
  const [request] = requests;
  if (!table.isHost) return null;
  if (takeover) {
    return (
      <Alert text={words("takeover.asked", { name: named(table.player(takeover.player)?.name ?? "") })}>
        <Button kind="gold" onClick={() => table.send({ type: "back" })}>
          {t("takeover.here")}
        </Button>
      </Alert>
    );
  }
  if (!request) return null;
  const known = table.player(request.returns_as);
  const isTaken = known && !isAway(known);
  const phrase = isTaken ? "request.taken" : known ? "request.returns" : "request.removed";
  return (
    <Alert key={request.id} text={words(phrase, { name: named((known ?? request).name) })}>
      <Button kind="gold" disabled={isTaken} onClick={once(() => table.send({ type: "admit", player: request.id }))}>
        {t("request.admit")}
      </Button>
      <Button onClick={once(() => table.send({ type: "remove", player: request.id }))}>{t("request.refuse")}</Button>
    </Alert>
  );
}
