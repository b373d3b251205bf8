import { Portrait } from "../parts/Art";
import type { Character, ClaimInfo, Scene } from "../protocol";
import { reactions } from "../sitting/notices";
import { type Sitting, useSitting } from "../sitting/sitting";
import { characterName } from "../words/narration";
import { named, t } from "../words/phrase";
import "./bubbles.css";
import type { Geometry } from "./geometry";

interface Speech {
  seat: number;
  text: string;
  character?: Character;
  tone?: "red" | "aside";
}

const claimed = ({ seat, character, move }: ClaimInfo): Speech => ({
  seat,
  character,
  text: move === "yes-sir" ? t("say.yes-sir") : t("say.claim", { character: characterName(character) }),
});

const called = (seat: number): Speech => ({ seat, character: "king", text: t("say.call") });

function spokenIn(scene: Scene): Speech | null {
  switch (scene.type) {
    case "claimed":
      return claimed(scene);
    case "called":
      return called(scene.seat);
    case "challenged":
      return { seat: scene.seat, text: t("say.challenge"), tone: "red" };
    case "shown":
      return claimed({ seat: scene.seat, character: "peasant", move: "peasant" });
    case "paid":
      return scene.reason === "sheriff" ? { seat: scene.seat, character: "sheriff", text: t("say.tax") } : null;
    default:
      return null;
  }
}

/** A claim stays in the air until it has been settled. */
function speechNow({ state, director }: Sitting): Speech | null {
  const scene = director.scene.value;
  if (scene?.type === "judged" || (scene?.type === "looked" && ["challenge", "execution"].includes(scene.occasion))) {
    const claim = director.log.value.findLast((earlier) => earlier.type === "claimed");
    return claim ? claimed(claim) : null;
  }
  if (scene) return spokenIn(scene);
  if (!director.idle.value || !state.claim) return null;
  return state.asking?.question === "call" ? called(state.claim.seat) : claimed(state.claim);
}

export function Bubbles({ geometry }: { geometry: Geometry }) {
  const sitting = useSitting();
  const { players } = sitting.state;
  const speech = speechNow(sitting);
  const asides = reactions.value.map(
    ({ player, reaction }): Speech => ({
      seat: players.findIndex(({ id }) => id === player),
      text: t(`reaction.${reaction}`),
      tone: "aside",
    }),
  );
  return (
    <>
      {[...(speech ? [speech] : []), ...asides.filter(({ seat }) => seat >= 0)].map(
        ({ seat, text, character, tone }) => (
          <p
            key={`${seat} ${text}`}
            class={`bubble place-${geometry.place(players[seat]?.spot ?? "")} ${tone ?? ""}`}
            aria-hidden="true"
          >
            {character && <Portrait character={character} />}
            <span dir="auto">{text}</span>
          </p>
        ),
      )}
      <p class="unseen" role="status">
        {asides.map(({ seat, text }) => t("reaction.by", { name: named(players[seat]?.name ?? ""), text })).at(-1)}
      </p>
    </>
  );
}
