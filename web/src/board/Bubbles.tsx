import { Portrait } from "../parts/Art";
import type { Character, ClaimInfo, Scene } from "../protocol";
import { type TableClient, useTable } from "../table/client";
import { reactions } from "../table/notices";
import { characterName } from "../words/narration";
import { named, t } from "../words/phrase";
import "./bubbles.css";
import type { Geometry } from "./geometry";
import { useTableTalk } from "./table-talk";

interface Speech {
  seat: number;
  text: string;
  character?: Character;
  tone?: "red" | "aside" | "aside talk";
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

/** A claim stays on screen until it has been settled. */
function speechNow({ state, playback }: TableClient): Speech | null {
  const scene = playback.scene.value;
  if (scene?.type === "judged" || (scene?.type === "looked" && ["challenge", "execution"].includes(scene.occasion))) {
    const claim = playback.frame.value.claim;
    return claim ? claimed(claim) : null;
  }
  if (scene) return playback.showing.map(spokenIn).find(Boolean) ?? null;
  if (!playback.idle.value || !state.claim) return null;
  return state.asking?.question === "call" ? called(state.claim.seat) : claimed(state.claim);
}

export function Bubbles({ geometry }: { geometry: Geometry }) {
  const table = useTable();
  const { players } = table.state;
  const speech = speechNow(table);
  const asides = reactions.value.map(
    ({ player, reaction }): Speech => ({
      seat: players.findIndex(({ id }) => id === player),
      text: t(`reaction.${reaction}`),
      tone: "aside",
    }),
  );
  const remark = useTableTalk(table);
  if (remark && remark.seat !== speech?.seat)
    asides.unshift({ seat: remark.seat, text: t(remark.phrase), tone: "aside talk" });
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
