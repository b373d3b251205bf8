import { type Direction, type Effect, isCharacter, isSealed } from "../protocol";
import type { Choosing } from "../sitting/choosing";
import { withoutSecrets } from "../sitting/director";
import type { Draft } from "../sitting/draft";
import type { Sitting } from "../sitting/sitting";
import type { Lesson } from "../sitting/tutorial";
import { characterName, spotName } from "../words/narration";
import { coins, sentences, t, type Words, words } from "../words/phrase";
import type { Panel } from "./Dock";
import { reason } from "./reason";

export function headline(sitting: Sitting, panel: Panel): Words {
  const { state, director, narrator } = sitting;
  const scene = director.scene.value;
  const secret = director.secret.value;
  const choosing = sitting.choosing.value;
  const [note] = director.notes.value;
  if (note) return words(`note.${note}`, teachers(sitting));
  if (secret) {
    const card = narrator.card(secret.spot);
    if (sitting.mustHold && !sitting.holding.value)
      return words("secret.hold", { name: narrator.name(secret.seat), card }, !sitting.isShared);
    return words("secret.is", { card, character: characterName(secret.card) });
  }
  if (scene?.type === "named" && !director.pastClimax.value) return narrator.about(scene.seat, "scene.naming");
  if (scene) return narrator.scene(sitting.mustHold ? withoutSecrets(scene) : scene);
  if (panel === "result") return narrator.winners(state.winners);
  if (panel === "paused") return words("error.paused", {}, sitting.isHost);
  if (choosing) return question(sitting, choosing);
  if (!director.idle.value || !state.asking) return [];
  const { question: asked, seats } = state.asking;
  if (isSealed(asked))
    return sentences(asked === "challenge" && state.claim && narrator.claim(state.claim), words(`waiting.${asked}`));
  return words("waiting.player", { name: narrator.name(seats[0] ?? 0) });
}

/** The tutorial's two bots. */
const teachers = ({ narrator }: Sitting) => ({ one: narrator.name(1), two: narrator.name(2) });

function question(sitting: Sitting, choosing: Choosing): Words {
  const { state, narrator, isShared } = sitting;
  const { prompt, hint } = choosing;
  const draft = choosing.draft.value;
  const naming = choosing.naming.value;
  const lesson =
    state.lesson &&
    words(choosing.misnamed.value ? "lesson.misnamed" : `lesson.${state.lesson as Lesson}`, teachers(sitting));
  const address = isShared && words("ask.player", { name: narrator.name(prompt.seats[0] ?? 0) });
  const advice = (move: string | null) => {
    const button =
      move === "pass" && prompt.question === "call" ? "silent" : (move as "pass" | "challenge" | "yes-sir");
    return move && words("hint.move", { move: t(`answer.${button}`) });
  };
  if (naming) {
    const whom = naming.current && narrator.name(narrator.seatAt(naming.current));
    return whom ? sentences(address, lesson || null, words("ask.name", { whom })) : words("ask.name.ready");
  }
  if (draft && prompt.question === "turn")
    return sentences(
      address,
      choosing.followsHint && sentences(words("hint.draft"), reason(state, hint.value ?? "")),
      preview(sitting, draft, prompt.effects[draft.move ?? ""]),
    );
  if (lesson) return lesson;
  switch (prompt.question) {
    case "look":
      return hint.value
        ? words("hint.look", { spot: spotName(hint.value.slice(-1)) })
        : sentences(address, words("ask.look"));
    case "challenge":
      return sentences(
        state.claim && narrator.claim(state.claim),
        advice(hint.value) || words(isShared ? "ask.challenge.shared" : "ask.challenge"),
      );
    case "call":
      return sentences(
        narrator.about(state.claim?.seat ?? 0, "scene.called"),
        advice(hint.value) || (isShared && words("ask.call.shared")),
      );
    default:
      return sentences(address, words("ask.turn"));
  }
}

/** What the move would do now. The numbers are the server's. */
function preview({ state, narrator }: Sitting, draft: Draft, effect: Effect | undefined): Words {
  const actor = state.prompt?.seats[0];
  const [first, second] = draft.spots;
  const victim = narrator.seatAt(first);
  const gain = { coins: coins(effect?.coins ?? 0) };
  const ending = effect?.treasury === 0 && words("preview.ends");
  switch (draft.word) {
    case "rotate":
      return words(`preview.rotate.${draft.detail as Direction}`);
    case "minister":
      if (!first || !second) return words("preview.minister.pick");
      return words(draft.details.length ? "preview.minister.knows" : "preview.minister", {
        first: narrator.card(first, actor, true),
        second: narrator.card(second, actor, true),
      });
    case "executioner":
      if (!first) return words("preview.executioner.pick");
      if (!isCharacter(draft.detail)) return words("preview.executioner.guess", { whom: narrator.name(victim) });
      return words("preview.executioner", {
        whom: narrator.name(victim),
        guess: characterName(draft.detail),
        ...gain,
      });
    case "sheriff":
      if (!effect) return words("preview.sheriff.pick");
      return words("preview.sheriff", { whom: narrator.name(victim), coins: coins(effect.treasury - state.treasury) });
    case "king":
    case "thief":
      return sentences(words(`preview.${draft.word}`, gain), ending);
    case "peasant":
      return words("preview.peasant", gain);
    default:
      return words("preview.peek");
  }
}
