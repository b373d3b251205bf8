import { progress } from "../device/store";
import type { Advice, Character, Fact, PuzzleReply } from "../protocol";
import { parseMove } from "../words/move";
import { t } from "../words/phrase";

export type LessonName = Exclude<PuzzleReply["kind"], "win" | "stop" | "believe">;

/** In the order in which they are taught, each with the character that stands for it. */
export const LESSON_CARDS: Record<LessonName, Character> = {
  follow: "king",
  claim: "thief",
  catch: "sheriff",
  executioner: "executioner",
  bet: "executioner",
  bluff: "thief",
  call: "minister",
  shuffle: "minister",
  peasant: "peasant",
  spoil: "peasant",
  ending: "king",
  refill: "sheriff",
};
export const LESSONS = Object.keys(LESSON_CARDS) as LessonName[];
export const isLesson = (word: unknown): word is LessonName => LESSONS.includes(word as LessonName);

export const lessonTitle = (lesson: LessonName) => t(`puzzle.kind.${lesson}`);
export const lessonPlace = (lesson: LessonName) =>
  t("lessons.place", { place: LESSONS.indexOf(lesson) + 1, count: LESSONS.length });

export const isLearnt = (lesson: LessonName) => !!progress.value.lessons?.includes(lesson);
export const nextLesson = () => LESSONS.find((lesson) => !isLearnt(lesson));

/** The lesson that teaches what a costly move missed. */
export function lessonFor(advice: Pick<Advice, "question" | "best" | "played" | "reason" | "comment">): LessonName {
  const [best, played] = [parseMove(advice.best).word, parseMove(advice.played).word];
  const says = (...kinds: Fact["kind"][]) =>
    [...advice.reason, ...advice.comment].some(({ kind }) => kinds.includes(kind));
  if (advice.question === "challenge") {
    if (says("end_loss", "keeps_going")) return "refill";
    return says("true", "false") ? "catch" : "bet";
  }
  if (best === "peasant" || best === "name" || played === "peasant") return "peasant";
  if (says("wins", "shares", "end_win", "end_tie", "end_loss", "may_lose")) return "ending";
  if (advice.question === "call") return "call";
  if (best === "minister") return "shuffle";
  if (says("rival_wins", "rival_names")) return "spoil";
  if (best === "executioner" || played === "executioner") return "executioner";
  if (says("bluff", "safe_bluff", "witness", "disproved")) return "bluff";
  return best === "rotate" || best === "look" ? "follow" : "claim";
}
