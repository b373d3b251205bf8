import type { Character, Courtier, Mood } from "../protocol";
import { characterName } from "../words/narration";
import { faceOf, faceUrl, type Sitter } from "./faces";
import "./art.css";

export function Face({ character }: { character: Character }) {
  return (
    <span class={`face art-${character}`}>
      <span>{characterName(character)}</span>
    </span>
  );
}

export const Portrait = ({ character }: { character: Character }) => <span class={`portrait art-${character}`} />;

export function Avatar({ player, mood = "calm" }: { player: Sitter; mood?: Mood }) {
  const face = faceOf(player);
  return (
    <span
      class="avatar-face"
      data-face={face}
      data-mood={mood}
      style={{ backgroundImage: `url("${faceUrl(face)}")` }}
    />
  );
}

export const CourtFace = ({ courtier }: { courtier: Courtier }) => <Avatar player={{ name: "", bot: courtier }} />;

export const Coin = () => <span class="coin" />;
