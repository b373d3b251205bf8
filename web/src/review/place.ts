import type { Review } from "../protocol";
import type { Narrator } from "../words/narration";

/** A review, and the turn that its reader has come to. Step 0 is the opening looks. */
export interface Place {
  review: Review;
  narrator: Narrator;
  step: number;
  seek: (step: number) => void;
}
