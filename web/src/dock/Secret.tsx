import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Face } from "../parts/Art";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import { type TableClient, useTable } from "../table/client";
import { Say, t, type Words, words } from "../words/phrase";
import "./secret.css";

/** What the dock would be saying if the card were not in its way. */
export function newsFor({ state, question, pauseNews, hasStandIn }: TableClient): Words | null {
  if (state.paused) return pauseNews;
  if (hasStandIn) return words("stand_in.note");
  return question.isUrgent.value ? words("secret.hurry") : null;
}

/** A card that this device alone is shown. It stays until it is dismissed. */
export function Secret() {
  const table = useTable();
  const { playback, holding, state } = table;
  const secret = playback.secret.value;
  const hasLooked = useSignal(!table.mustHold);
  const hold = (on: boolean) => {
    holding.value = on;
    hasLooked.value ||= on;
  };
  useEffect(() => () => hold(false), []);
  if (!secret) return null;
  const hides = table.mustHold;
  const news = newsFor(table);

  return (
    <div class="secret">
      <span class="shown-card" aria-hidden="true">
        {!hides || holding.value ? <Face character={secret.card} /> : <span class="back" />}
      </span>
      <div>
        <p class="news" role="status">
          {news && <Say text={news} />}
        </p>
        {hides ? (
          <button
            type="button"
            class={`button hold ${hasLooked.value ? "plain" : "gold"}`}
            aria-pressed={holding.value}
            onPointerDown={() => hold(true)}
            onPointerUp={() => hold(false)}
            onPointerLeave={() => hold(false)}
            onPointerCancel={() => hold(false)}
            onContextMenu={(event) => event.preventDefault()}
            // A keyboard or a screen reader cannot hold, so its click turns the card up and down.
            onClick={(event) => event.detail === 0 && hold(!holding.value)}
          >
            <Icon name="eye" />
            {t("secret.hold.button")}
          </button>
        ) : (
          !news && <p class="aside">{t(state.terms.memory === "table" ? "secret.remember" : "secret.private")}</p>
        )}
        <Button kind="gold" move="dismiss" disabled={hides && !hasLooked.value} onClick={playback.finish}>
          {t("secret.dismiss")}
        </Button>
      </div>
    </div>
  );
}
