import { useTable } from "../table/client";
import { byTurn } from "../table/scenes";
import { ending } from "../words/ending";
import { coins, Say, t } from "../words/phrase";

/** How the game ended. The board shows everyone's coins and wins, and a screen reader gets them here, richest first. */
export function Standings() {
  const { state, playback, narrator } = useTable();
  const spots = state.players.map(({ spot }) => spot);
  return (
    <div class="standings">
      <p>
        <Say text={ending(byTurn(playback.log.value).at(-1) ?? [], state.cards ?? [], spots, narrator)} />
      </p>
      <ol class="unseen">
        {[...state.players]
          .sort((a, b) => b.coins - a.coins)
          .map((player) => (
            <li key={player.id}>
              <bdi>{player.name}</bdi> {t("result.row", { coins: coins(player.coins), count: player.wins })}
            </li>
          ))}
      </ol>
    </div>
  );
}
