import { Coin } from "../parts/Art";
import { Icon } from "../parts/Icon";
import type { PlayerInfo } from "../protocol";
import type { Key } from "../words/language";
import { coins as coinWords, number, plain, t } from "../words/phrase";
import { at, type Point } from "./geometry";
import "./plaque.css";

interface Props {
  player: Pick<PlayerInfo, "name" | "bot" | "present" | "stand_in">;
  point: Point;
  coins: number;
  isYou?: boolean;
  hasTurn?: boolean;
  hasWon?: boolean;
  onPick?: () => void;
}

export function Plaque({ player, point, coins, isYou, hasTurn, hasWon, onPick }: Props) {
  const status: Key | null = player.bot
    ? "tag.bot"
    : player.stand_in
      ? "tag.stand_in"
      : player.present
        ? null
        : "tag.away";
  // A long name is cut short, but never its number, which may be all that tells it from another.
  const [, stem = player.name, suffix] = player.name.match(/^(.+)( \d)$/) ?? [];
  const notes = [plain(coinWords(coins)), status && t(status), hasTurn && t("tag.turn"), hasWon && t("tag.winner")];
  return (
    // biome-ignore lint/a11y: A wider target for fingers. The player's card is the same control, for the keyboard too.
    <div
      class={`at plaque ${hasTurn ? "turn" : ""} ${hasWon ? "won" : ""} ${onPick ? "pickable" : ""}`}
      style={at(point)}
      onClick={onPick}
    >
      {hasWon && (
        <span class="laurel">
          <Icon name="crown" />
        </span>
      )}
      <bdi class="name" title={player.name}>
        <span>{stem}</span>
        {suffix}
      </bdi>
      <span class="unseen">{notes.filter(Boolean).join(", ")}</span>
      <span class="purse" aria-hidden="true">
        <Coin />
        <b key={coins}>{number(coins)}</b>
        {!player.present && <Icon name="away" />}
        {(player.bot || player.stand_in) && <Icon name="bot" />}
        {isYou && <i>{t("tag.you")}</i>}
      </span>
    </div>
  );
}
