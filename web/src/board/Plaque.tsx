import { Avatar, Coin } from "../parts/Art";
import type { Sitter } from "../parts/faces";
import { Icon } from "../parts/Icon";
import type { Mood, PlayerInfo, Spot } from "../protocol";
import type { Key } from "../words/language";
import { coins as coinWords, number, plain, t } from "../words/phrase";
import { at, type Point } from "./geometry";
import "./plaque.css";

/** A longer name is set smaller, on two lines. None is cut, since its end may be all that tells it from another. */
const SHORT_NAME = 11;
/** On a small table, a name with a longer line than this needs the face's room too. */
const LONGEST_LINE = 16;

export type BoardPlayer = Sitter &
  Pick<PlayerInfo, "spot"> &
  Partial<Pick<PlayerInfo, "present" | "stand_in" | "wins">>;

interface Props {
  player: BoardPlayer;
  point: Point;
  coins: number;
  isYou?: boolean;
  hasTurn?: boolean;
  hasWon?: boolean;
  mood?: Mood;
  /** Whether the games that they have won at this table are shown. */
  showsWins?: boolean;
  onPick?: (spot: Spot) => void;
}

export function Plaque({ player, point, coins, isYou, hasTurn, hasWon, mood, showsWins, onPick }: Props) {
  const status: Key | null = player.bot
    ? "tag.bot"
    : player.stand_in
      ? "tag.stand_in"
      : player.present !== false
        ? null
        : "tag.away";
  const notes = [plain(coinWords(coins)), status && t(status), hasTurn && t("tag.turn"), hasWon && t("tag.winner")];
  const letters = Math.max(...player.name.split(" ").map(({ length }) => length), player.name.length / 1.8);
  return (
    // biome-ignore lint/a11y: A wider target for fingers. The player's card is the same control, for the keyboard too.
    <div
      class={`at plaque ${point.y < 0 ? "upper" : "lower"} ${hasTurn ? "turn" : ""} ${hasWon ? "won" : ""} ${onPick ? "pickable" : ""} ${letters > LONGEST_LINE ? "wide-name" : ""}`}
      style={at(point)}
      onClick={onPick && (() => onPick(player.spot as Spot))}
    >
      <Avatar player={player} mood={mood} />
      <bdi class={`name ${player.name.length > SHORT_NAME ? "long" : ""}`} style={{ "--letters": letters }}>
        {player.name}
      </bdi>
      <span class="unseen">{notes.filter(Boolean).join(", ")}</span>
      <span class="purse" aria-hidden="true">
        <Coin />
        <b key={coins}>{number(coins)}</b>
        {player.present === false && <Icon name="away" />}
        {player.stand_in && <Icon name="bot" />}
        {showsWins && !!player.wins && (
          <small>
            <Icon name="crown" />
            {number(player.wins)}
          </small>
        )}
        {isYou && !(showsWins && player.wins) && <i>{t("tag.you")}</i>}
      </span>
    </div>
  );
}
