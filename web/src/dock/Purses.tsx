import { useTable } from "../table/client";
import { coins, named, Say, t } from "../words/phrase";

/** The table's figures again, for large text, which the table has no room for. A screen reader has them already. */
export function Purses() {
  const { state, playback } = useTable();
  const frame = playback.frame.value;
  return (
    <div class="purses note" aria-hidden="true">
      <p>{t("treasury.holds", { coins: coins(frame.treasury) })}</p>
      {state.players.map(({ id, name }, seat) => (
        <p key={id}>
          <Say text={[...named(name), ": ", ...coins(frame.coins[seat] ?? 0)]} />
        </p>
      ))}
    </div>
  );
}
