import type { RenderableProps } from "preact";
import { useState } from "preact/hooks";
import { TableBoard } from "../board/TableBoard";
import { Button } from "../parts/Button";
import type { PuzzleVerdict } from "../protocol";
import { useTable } from "../table/client";
import { instruction } from "../words/coach";
import { characterName } from "../words/narration";
import { Say, sentences, t, words } from "../words/phrase";
import type { Loaded } from "./Loader";
import { Screen, type Surround } from "./Screen";
import { Trail } from "./Trail";
import { why } from "./words";

interface Props extends Omit<Loaded, "again"> {
  surround: Surround;
  /** The headline for a right answer. */
  praise: string;
}

/** Why the solution is right, and where the cards went. The children are the buttons that lead on. */
export function Verdict({ surround, attempt: { asked }, reply, praise, children }: RenderableProps<Props>) {
  const { state, narrator, playback } = useTable();
  const { outcome, solution, layouts, card, of_following } = reply.verdict as PuzzleVerdict;
  const isSolved = outcome === "solved";
  const [showsTrail, setShowsTrail] = useState(!isSolved && layouts.length > 1 && of_following);
  const headline = isSolved ? [praise] : words(`puzzle.outcome.${outcome}`, { character: characterName(card) });
  const move = instruction(narrator, state.seat ?? 0, solution[0] ?? "", asked?.prompt?.question === "call");
  const better = (outcome === "missed" || outcome === "lucky") && words("puzzle.better", { move });
  const note = why(reply, asked ?? state, narrator);
  const onward = <div class="row">{children}</div>;

  if (!showsTrail) {
    return (
      <Screen {...surround} panel={isSolved ? "solved" : "missed"} board={<TableBoard />} headline={headline}>
        <div class="controls">
          <p class="aside">
            {better && (
              <b>
                <Say text={better} />
              </b>
            )}
            <Say text={note} />
          </p>
          {onward}
          <div class="row slim">
            <Button kind="quiet" icon="eye" onClick={() => setShowsTrail(true)}>
              {t("puzzle.trail")}
            </Button>
          </div>
        </div>
      </Screen>
    );
  }

  // The answer itself may have moved the cards once more.
  const movements = playback.log.value
    .filter((scene) => scene.type === "rotated" || scene.type === "shuffled")
    .slice(0, layouts.length - 1)
    .map((scene) => ({ movement: scene, text: narrator.scene(scene) }));
  const table = { players: state.players, narrator, bottom: state.seat, you: state.seat };
  const frame = asked?.events.at(-1)?.after;
  return (
    <Trail
      {...surround}
      {...{ headline, layouts, movements, table }}
      frame={frame && { ...frame, claim: null }}
      note={sentences(note, better)}
      followed={card}
    >
      {onward}
    </Trail>
  );
}
