import { Portrait } from "../parts/Art";
import type { Character } from "../protocol";
import { characterName } from "../words/narration";
import "./characters.css";

interface Props {
  label: string;
  choices: Character[];
  chosen?: string;
  offers?: (character: Character) => boolean;
  onChoose: (character: Character) => void;
}

export function Characters({ label, choices, chosen, offers, onChoose }: Props) {
  return (
    <fieldset class="characters" aria-label={label}>
      {choices.map((character) => (
        <button
          key={character}
          type="button"
          data-move={character}
          aria-pressed={offers ? undefined : character === chosen}
          disabled={offers && !offers(character)}
          onClick={() => onChoose(character)}
        >
          <Portrait character={character} />
          {characterName(character)}
        </button>
      ))}
    </fieldset>
  );
}
