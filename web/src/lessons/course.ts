// A lesson's positions are numbered. They come in pairs, and each pair shows both of its cases.
import { stored } from "../device/storage";
import { addProgress } from "../device/store";
import type { LessonName } from "../table/lessons";

const reached = stored<Partial<Record<LessonName, number>>>("lessonPositions", {});

/** The first that has not been answered. */
export const freshPosition = (lesson: LessonName) => reached.value[lesson] ?? 0;

export const isLastCase = (position: number) => position % 2 === 1;

/** A wrong answer leads to the same place in the next pair. The lesson is learnt once both places are solved. */
export function noteAnswer(lesson: LessonName, position: number, isSolved: boolean): void {
  if (position !== freshPosition(lesson)) return; // It was watched again, with its answer known.
  reached.value = { ...reached.value, [lesson]: position + (isSolved ? 1 : 2) };
  if (isSolved && isLastCase(position)) addProgress({ lessons: [lesson] });
}
