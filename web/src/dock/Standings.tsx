import { Coin } from "../parts/Art";
import { Icon } from "../parts/Icon";
import { useTable } from "../table/client";
import { coins, number, t } from "../words/phrase";
import "./standings.css";

/** Why the game ended, then everyone by coins, with the games that they have won at this table. */
export function Standings() {
  const { players, treasury } = useTable().state;
  return (
    <div class="standings">
      <p>
        {t(treasury ? "result.round_limit" : "result.empty")}
        <span aria-hidden="true">
          <Icon name="crown" />
          {t("result.score")}
        </span>
      </p>
      <ol class={players.length < 5 ? "few" : ""}>
        {[...players]
          .sort((a, b) => b.coins - a.coins)
          .map((player) => (
            <li key={player.id}>
              <bdi title={player.name}>{player.name}</bdi>
              <span class="unseen">{t("result.row", { coins: coins(player.coins), count: player.wins })}</span>
              <b aria-hidden="true">
                <Coin />
                {number(player.coins)}
                {player.wins > 0 && (
                  <>
                    <Icon name="crown" />
                    {number(player.wins)}
                  </>
                )}
              </b>
            </li>
          ))}
      </ol>
    </div>
  );
}
