import { coins as coinWords, number, t } from "../words/phrase";
import { at, polar } from "./geometry";

const MOST_DRAWN = 24;
/** The angle between a sunflower's seeds, which packs a disc evenly. */
const GOLDEN_ANGLE = 137.5;

export function Treasury({ coins, pointed }: { coins: number; pointed: boolean }) {
  const pile = Array.from({ length: Math.min(coins, MOST_DRAWN) }, (_, index) =>
    polar(index * GOLDEN_ANGLE, 5.4 + (index % 12) * 0.26),
  );
  return (
    <div
      class={`treasury ${pointed ? "pointed" : ""}`}
      role="img"
      aria-label={t("treasury.holds", { coins: coinWords(coins) })}
    >
      {pile.map((point) => (
        <span class="at coin" style={at(point)} />
      ))}
      <b key={coins} class="at">
        {number(coins)}
      </b>
    </div>
  );
}
