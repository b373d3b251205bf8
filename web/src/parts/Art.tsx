import type { Character, Courtier } from "../protocol";
import { characterName } from "../words/narration";
import "./art.css";

export function Face({ character }: { character: Character }) {
  return (
    <span class={`face art-${character}`}>
      <span>{characterName(character)}</span>
    </span>
  );
}

export const Portrait = ({ character }: { character: Character }) => <span class={`portrait art-${character}`} />;

export const CourtFace = ({ courtier }: { courtier: Courtier }) => <span class={`court-face art-${courtier}`} />;

export const Coin = () => <span class="coin" />;
