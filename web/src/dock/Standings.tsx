import { Coin } from "../parts/Art";
import { Icon } from "../parts/Icon";
import { useSitting } from "../sitting/sitting";
import { coins, number, plain, t } from "../words/phrase";
import "./standings.css";

/** Why the game ended, then everyone by coins, with the games that they have won at this table. */
export function Standings() {
  const { players, treasury } = useSitting().state;
  return (
    <div class="standings">
      <p>
        {t(treasury ? "result.round_limit" : "result.empty")}
        <span aria-hidden="true">
          <Icon name="crown" />
          {t("result.score")}
        </span>
      </p>
      <ol>
        {[...players]
          .sort((a, b) => b.coins - a.coins)
          .map((player) => (
            <li key={player.id}>
              <bdi title={player.name}>{player.name}</bdi>
              <span class="unseen">{`${plain(coins(player.coins))}, ${t("tag.wins", { count: player.wins })}`}</span>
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
