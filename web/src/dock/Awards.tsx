import { Avatar } from "../parts/Art";
import { useResolved } from "../parts/hooks";
import { useTable } from "../table/client";
import { reviewOf } from "../table/finished";
import { useTransport } from "../transport/transport";
import { Say, t } from "../words/phrase";
import "./awards.css";

/** The game's titles, handed out one after another. */
export function Awards() {
  const { state, narrator } = useTable();
  const transport = useTransport();
  const id = state.review ?? "";
  const fetchAwards = () => transport.fetchAwards?.(id) ?? reviewOf(id, transport).then(({ review }) => review.awards);
  // A game is whole without its awards, so a failure shows none.
  const awards = useResolved(id, () => fetchAwards().catch(() => [])) ?? [];
  return (
    <ul class="result-awards" aria-label={t("review.awards")}>
      {awards.map(({ kind, seat, count }, place) => (
        <li key={kind} class={state.seats.includes(seat) ? "own" : ""} style={{ "--place": place }}>
          <Avatar player={state.players[seat] ?? { name: "" }} mood={kind === "doubter" ? "fall" : "gloat"} />
          <p>
            <b>{t(`award.${kind}`)}</b> <Say text={narrator.name(seat)} />
            <small> {t(`award.${kind}.about`, { count })}</small>
          </p>
        </li>
      ))}
    </ul>
  );
}
