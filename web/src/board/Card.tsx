import { Face, Portrait } from "../parts/Art";
import type { Character, Spot } from "../protocol";
import { characterName, spotName } from "../words/narration";
import { t } from "../words/phrase";
import "./card.css";
import { Odds, oddsInWords } from "./Odds";

interface Props {
  spot: Spot;
  angle: number;
  owner: string;
  face?: Character;
  /** Whether a face-up card is lifted towards the viewer. */
  raised?: boolean;
  marked?: boolean;
  /** Whether the table waits to hear what it is. */
  questioned?: boolean;
  motion?: string;
  /** How long the motion's scene lasts. It is not set on the board, where each change would restyle all that is on it. */
  seconds?: number;
  odds?: number[];
  guess?: Character;
  picked?: boolean;
  /** Given while it may be picked. */
  onPick?: (spot: Spot) => void;
  /** Whether its odds are listed in full. */
  listed?: boolean;
  /** Given while a tap may list them. */
  onList?: (spot: Spot | null) => void;
}

/**
 * The element belongs to the spot and not to a card: it travels, then snaps back under an identical card back.
 * So the DOM has nothing that could tell which card went where.
 */
export function Card(props: Props) {
  const { spot, angle, owner, face, raised, motion, odds, guess, picked, onPick, listed, onList } = props;
  const pickable = !!onPick;
  const what = face ? characterName(face) : odds && oddsInWords(odds);
  const label = t("card.label", { spot: spotName(spot), card: owner, what: what || t("card.face_down") });
  return (
    <button
      type="button"
      class={`slot ${pickable ? "pickable" : ""} ${face ? "up" : ""} ${face && raised ? "raised" : ""} ${props.marked ? "marked" : ""} ${props.questioned ? "questioned" : ""}`}
      style={{
        "--angle": `${angle}deg`,
        "--place": angle / 60,
        "--pair": (angle / 60) % 3,
        "--scene": motion && `${props.seconds}s`,
      }}
      data-spot={spot}
      data-motion={motion}
      aria-label={guess ? `${label} ${t("card.guess", { character: characterName(guess) })}` : label}
      aria-disabled={!pickable && !onList}
      aria-expanded={onList && listed}
      aria-pressed={pickable ? picked : undefined}
      tabIndex={pickable || onList ? 0 : -1}
      onClick={() => (onList ? onList(listed ? null : spot) : onPick?.(spot))}
      onBlur={() => listed && onList?.(null)}
      onKeyDown={({ key }) => key === "Escape" && onList?.(null)}
    >
      <span class="card" aria-hidden="true">
        {face ? <Face character={face} /> : <span class="back" />}
        {odds && !face && !guess && <Odds odds={odds} />}
        {guess && (
          <span class="guess">
            <Portrait character={guess} />
          </span>
        )}
      </span>
    </button>
  );
}
