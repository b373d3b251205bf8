import { type Direction, type Effect, isCharacter, isSealed, type Question, type Scene, type State } from "../protocol";
import { type Beat, isDecided } from "../table/beats";
import type { Choice } from "../table/choice";
import type { TableClient } from "../table/client";
import type { Draft } from "../table/draft";
import { withoutSecrets } from "../table/scenes";
import type { Lesson } from "../table/tutorial";
import { hintReason, instruction } from "../words/coach";
import type { Key } from "../words/language";
import { parseMove } from "../words/move";
import { characterName } from "../words/narration";
import { coins, list, sentences, type Values, type Words, words } from "../words/phrase";
import { underRules } from "../words/rules";

export function headline(table: TableClient): Words {
  const { state, playback, narrator, panel } = table;
  const scene = playback.scene.value;
  const beat = playback.beat.value;
  const secret = playback.secret.value;
  const choice = table.choice.value;
  const [note] = playback.notes.value;
  if (note) return teach(table, `note.${note}`);
  if (secret) {
    const card = narrator.card(secret.spot, table.isShared ? secret.seat : undefined, true);
    if (table.mustHold && !table.holding.value)
      return words("secret.hold", { name: narrator.name(secret.seat), card }, !table.isShared);
    return words("secret.is", { card, character: characterName(secret.card) });
  }
  if (choice) return question(table, choice);
  if (scene && beat && !isDecided(beat)) return beforeTheVerdict(scene, beat, table);
  if (scene) {
    const isForTheGame = scene.type === "challenged" && scene.stakes === 2;
    const told = playback.showing.value.filter((one) => one === scene || one.type !== "looked");
    return sentences(
      ...told.map((one) => narrator.scene(table.mustHold ? withoutSecrets(one) : one)),
      isForTheGame && words("scene.for_the_game"),
    );
  }
  if (panel === "result") return narrator.winners(state.winners);
  if (panel === "paused") return table.pauseNews;
  if (!playback.idle.value || !state.asking) return [];
  if (table.question.isSent) return words("waiting.sent");
  const { question: asked, seats } = state.asking;
  const waitingFor = (seat = 0) =>
    words("waiting.player", { name: narrator.name(seat) }, !table.isShared && seat === state.seat);
  if (!isSealed(asked)) return waitingFor(seats[0]);
  const awaited = state.players.findIndex(({ id }) => id === state.awaited);
  return sentences(cause(table, asked), awaited < 0 ? words(`waiting.${asked}`) : waitingFor(awaited));
}

function beforeTheVerdict(scene: Scene, { name, place }: Beat, { state, narrator }: TableClient): Words {
  if (scene.type === "dealt")
    return name === "draw" ? words("scene.draw") : narrator.about(scene.seat, "scene.draw.king");
  if (scene.type === "guessed")
    return narrator.about(scene.victim, "scene.blade", { character: characterName(scene.guess) });
  if (scene.type !== "named") return words(name === "reveal" ? "scene.reveal" : "scene.count");
  const seat = [...state.players.keys()].filter((other) => other !== scene.seat)[place ?? -1];
  const character = scene.characters[place ?? -1];
  return seat === undefined || !character
    ? narrator.about(scene.seat, "scene.naming.all")
    : narrator.about(seat, "scene.naming", { character: characterName(character) });
}

/** What a sealed question is about. */
const cause = ({ state: { claim }, narrator }: TableClient, asked: Question) =>
  claim && (asked === "call" ? narrator.about(claim.seat, "scene.called") : narrator.move(claim));

function challengeQuestion({ state: { claim, players, seat }, isShared }: TableClient): Key {
  if (isShared) return "ask.challenge.shared";
  const isVictim = claim?.character === "executioner" && parseMove(claim.move).spots[0] === players[seat ?? -1]?.spot;
  return isVictim ? "ask.challenge.victim" : "ask.challenge";
}

/** A line of the tutorial, which may name its two bots. */
const teach = ({ state, narrator }: TableClient, key: Key) =>
  underRules(state.settings.rules, key, { one: narrator.name(1), two: narrator.name(2) });

function question(table: TableClient, choice: Choice): Words {
  const { state, narrator, isShared } = table;
  const { prompt } = choice;
  const hint = choice.hint.value;
  const draft = choice.draft.value;
  const naming = choice.naming.value;
  const lesson =
    state.lesson && teach(table, choice.misnamed.value ? "lesson.misnamed" : `lesson.${state.lesson as Lesson}`);
  const address = isShared && words("ask.player", { name: narrator.name(prompt.seats[0] ?? 0) });
  const advice =
    hint &&
    words("hint.move", { move: instruction(narrator, prompt.seats[0] ?? 0, hint.move, prompt.question === "call") });
  if (hint && choice.followsHint) return sentences(advice, hintReason(narrator, hint));
  if (naming) {
    const whom = naming.current && narrator.name(narrator.seatAt(naming.current));
    return whom ? sentences(address, lesson || null, words("ask.name", { whom })) : words("ask.name.ready");
  }
  if (draft && prompt.question === "turn")
    return sentences(address, preview(table, draft, prompt.effects[draft.move ?? ""]));
  if (lesson) return lesson;
  switch (prompt.question) {
    case "look":
      return sentences(address, words("ask.look"));
    case "challenge":
      return sentences(cause(table, "challenge"), lastClaim(table), advice || words(challengeQuestion(table)));
    case "call":
      return sentences(
        cause(table, "call"),
        advice || words(isShared ? "ask.call.shared" : "ask.call"),
        state.treasury > 0 && warning(state, prompt.effects["yes-sir"], "ask.call.ends"),
      );
    default:
      return sentences(address, words(state.round === state.settings.rules.round_limit ? "ask.turn.last" : "ask.turn"));
  }
}

const pursesAfter = ({ players }: State, actor: number, effect: Effect) =>
  players.map(({ coins }, seat) => coins + (seat === actor ? effect.coins : -(effect.payers?.[seat] ?? 0)));

/** For those who may challenge. The backend sends a claim's effect only if it would leave the treasury empty. */
function lastClaim({ state, narrator }: TableClient): Words | null {
  const { claim, prompt, settings } = state;
  const effect = claim && prompt?.effects[claim.move];
  if (!effect) return null;
  const after = pursesAfter(state, claim.seat, effect);
  const richest = [...after.keys()].filter((seat) => after[seat] === Math.max(...after));
  const key = claim.character === "king" ? "ask.challenge.king" : "ask.challenge.ends";
  return underRules(settings.rules, key, { names: list(richest.map(narrator.whom)) });
}

/** For a move that would empty the treasury. */
function warning(state: State, effect: Effect | undefined, key: Key): Words | null {
  if (effect?.treasury !== 0) return null;
  const [actor = 0, ...others] = state.prompt?.seats ?? [];
  const after = pursesAfter(state, actor, effect);
  const isBehind = !others.length && after.some((coins) => coins > (after[actor] ?? 0));
  return sentences(underRules(state.settings.rules, key), isBehind && words("preview.behind"));
}

/** What the move would do now. The numbers are the server's. */
function preview({ state, narrator, mustHold }: TableClient, draft: Draft, effect: Effect | undefined): Words {
  const actor = state.prompt?.seats[0];
  const [first, second] = draft.spots;
  const victim = narrator.seatAt(first);
  const gain = { coins: coins(effect?.coins ?? 0) };
  const say = (key: Key, values?: Values) => underRules(state.settings.rules, key, values);
  const payments = (key: Key) =>
    list(
      (effect?.payers ?? []).flatMap((count, seat) => {
        const whom = seat < state.players.length ? narrator.name(seat) : words("treasury.object");
        return count ? [words(key, { count, coins: coins(count), whom })] : [];
      }),
    );
  switch (draft.word) {
    case "rotate":
      return words(`preview.rotate.${draft.detail as Direction}`);
    case "minister":
      if (!first || !second) return words("preview.minister.pick");
      return words(
        draft.details.length ? (mustHold ? "preview.minister.hide" : "preview.minister.knows") : "preview.minister",
        {
          first: narrator.card(first, actor, true),
          second: narrator.card(second, actor, true),
        },
      );
    case "executioner":
      if (!first) return words("preview.executioner.pick");
      if (!isCharacter(draft.detail)) return words("preview.executioner.guess", { whom: narrator.name(victim) });
      return words("preview.executioner", {
        whom: narrator.name(victim),
        guess: characterName(draft.detail),
        ...gain,
      });
    case "sheriff":
      if (!effect) return say("preview.sheriff.pick");
      if (effect.treasury === state.treasury) return words("preview.sheriff.nothing");
      return words("preview.sheriff", {
        coins: coins(effect.treasury - state.treasury),
        payments: payments("preview.tax"),
      });
    case "king":
    case "thief":
    case "peasant":
      return sentences(
        say(`preview.${draft.word}`, { ...gain, payments: payments("preview.theft") }),
        warning(state, effect, `preview.${draft.word}.ends`),
      );
    default:
      return say("preview.peek");
  }
}
