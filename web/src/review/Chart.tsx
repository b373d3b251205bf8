import { percent, Say, t } from "../words/phrase";
import "./chart.css";
import type { Place } from "./place";

const WIDTH = 300;
const HEIGHT = 110;

/** Each seat has a dash pattern as well as a colour. The legend gives the figures for the present turn. */
export function Chart({ review, narrator, step, seek }: Place) {
  const last = Math.max(1, review.turns.length - 1);
  const x = (turn: number) => (turn / last) * WIDTH;

  function seekTo(event: PointerEvent & { currentTarget: Element }) {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    if (event.buttons) seek(Math.round(((event.clientX - left) / width) * last));
  }

  return (
    <section class="chart">
      <h2>{t("review.chances")}</h2>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true" onPointerDown={seekTo} onPointerMove={seekTo}>
        <path class="grid" d={`M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}`} />
        <text x={2} y={9}>
          {percent(1)}
        </text>
        <text x={2} y={HEIGHT / 2 - 3}>
          {percent(0.5)}
        </text>
        {review.players.map((_, seat) => (
          <polyline
            class={`seat-${seat}`}
            points={review.turns
              .map(({ chances }, turn) => `${x(turn)},${HEIGHT * (1 - (chances[seat] ?? 0))}`)
              .join(" ")}
          />
        ))}
        {review.turning_points.map(({ turn }) => (
          <circle cx={x(turn)} cy={HEIGHT} r={3} />
        ))}
        <path class="cursor" d={`M${x(step)} 0V${HEIGHT}`} />
      </svg>
      <ul>
        {review.players.map((_, seat) => (
          <li>
            <svg viewBox="0 0 24 4" aria-hidden="true">
              <polyline class={`seat-${seat}`} points="0,2 24,2" />
            </svg>
            <Say text={narrator.name(seat)} />
            <b>{percent(review.turns[step]?.chances[seat] ?? 0)}</b>
          </li>
        ))}
      </ul>
      <p class="note">{t("review.chances.about")}</p>
    </section>
  );
}
