import { Face, Portrait } from "../parts/Art";
import { CHARACTERS, type Character, type Spot } from "../protocol";
import { formats } from "../words/language";
import { characterName, spotName } from "../words/narration";
import { list, plain, t, type Words, words } from "../words/phrase";
import "./card.css";

interface Props {
  spot: Spot;
  angle: number;
  owner: Words;
  face?: Character;
  /** Whether a face-up card is lifted towards the viewer. */
  raised?: boolean;
  motion?: string;
  odds?: number[];
  guess?: Character;
  pickable?: boolean;
  picked?: boolean;
  onPick?: () => void;
}

/**
 * The element belongs to the spot and not to a card: it travels, then snaps back under an identical card back.
 * So the DOM has nothing that could tell which card went where.
 */
export function Card({ spot, angle, owner, face, raised, motion, odds, guess, pickable, picked, onPick }: Props) {
  const isUnknown = odds?.every((chance) => chance === odds[0]);
  const groups = odds && !face && !isUnknown ? groupByChance(odds) : [];
  const what = face
    ? characterName(face)
    : groups
        .map(([chance, characters]) => `${chance} ${plain(list(characters.map((one) => words(`character.${one}`))))}`)
        .join("; ");
  const label = t("card.label", { spot: spotName(spot), card: owner, what: what || t("card.face_down") });
  return (
    <button
      type="button"
      class={`slot ${pickable ? "pickable" : ""} ${face ? "up" : ""} ${face && raised ? "raised" : ""}`}
      style={{ "--angle": `${angle}deg`, "--place": angle / 60, "--pair": (angle / 60) % 3 }}
      data-spot={spot}
      data-motion={motion}
      aria-label={guess ? `${label} ${t("card.guess", { character: characterName(guess) })}` : label}
      aria-disabled={!pickable}
      aria-pressed={pickable ? picked : undefined}
      tabIndex={pickable ? 0 : -1}
      onClick={onPick}
    >
      <span class="card" aria-hidden="true">
        {face ? <Face character={face} /> : <span class="back" />}
        {groups.length > 0 && !guess && (
          <span class={`odds groups-${groups.length} of-${groups.flatMap(([, characters]) => characters).length}`}>
            {groups.map(([chance, characters]) => (
              <span key={chance}>
                <b>{chance}</b>
                {characters.map((character) => (
                  <Portrait key={character} character={character} />
                ))}
              </span>
            ))}
          </span>
        )}
        {guess && (
          <span class="guess">
            <Portrait character={guess} />
          </span>
        )}
      </span>
    </button>
  );
}

/** The possible characters, likeliest first, with those of equal chance together. */
function groupByChance(odds: number[]): [string, Character[]][] {
  const groups = new Map<string, Character[]>();
  const possible = CHARACTERS.map((character, index) => ({ character, chance: odds[index] ?? 0 })).filter(
    ({ chance }) => chance > 0,
  );
  for (const { character, chance } of possible.sort((a, b) => b.chance - a.chance)) {
    const text = formats.value.percent.format(chance === 1 ? 1 : Math.min(0.99, Math.max(0.01, chance)));
    groups.set(text, [...(groups.get(text) ?? []), character]);
  }
  return [...groups];
}
