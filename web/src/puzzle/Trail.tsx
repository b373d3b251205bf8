import type { ComponentChildren, RenderableProps } from "preact";
import { useState } from "preact/hooks";
import { IconButton } from "../parts/Icon";
import { type Character, SPOTS } from "../protocol";
import { characterName, spotName } from "../words/narration";
import { Say, sentences, t, type Words, words } from "../words/phrase";
import { Cards, type Movement, type Seating, secondsFor } from "./Cards";
import { atOwnPace, useIsInSight, useTimedStep } from "./pace";
import { Screen, type Surround } from "./Screen";

const FIRST_REST_SECONDS = 3;
const REST_SECONDS = 1.2;

interface Props extends Surround {
  headline: Words;
  /** It speaks of the cards as they end, so it is shown at the last step. */
  note: Words;
  /** At the deal, and after each movement. */
  layouts: Character[][];
  movements: { movement: Movement; text: Words }[];
  followed: Character;
  seating?: Seating;
  /** The plaques and the treasury. */
  purses?: ComponentChildren;
}

/** Where the cards went: the movements again, face up. It plays by itself until the player takes a step. */
export function Trail(props: RenderableProps<Props>) {
  const { note, layouts, movements, followed, seating, purses, children, ...screen } = props;
  const [{ step, isMoving, playsOn }, setPlace] = useState({ step: 0, isMoving: false, playsOn: true });
  const isInSight = useIsInSight();
  const isLast = step === movements.length;
  const latest = movements[step - 1];
  const movement = isMoving && isInSight ? latest?.movement : undefined;
  const rest = playsOn && isInSight && !isLast ? atOwnPace(step ? REST_SECONDS : FIRST_REST_SECONDS) : 0;
  useTimedStep(`${step} ${isMoving}`, movement ? secondsFor(movement) : rest, () =>
    setPlace({ step: isMoving ? step : step + 1, isMoving: !isMoving, playsOn }),
  );
  const back = () => setPlace({ step: step - 1, isMoving: false, playsOn: false });
  const forward = () => setPlace({ step: isMoving ? step : step + 1, isMoving: !isMoving, playsOn: false });

  const cards = layouts[step] ?? [];
  const isUnchanged = String(cards) === String(layouts[step - 1]);
  const caption = sentences(
    latest?.text ?? words("puzzle.trail.deal"),
    latest?.movement.type === "shuffled" && words(`puzzle.trail.swapped.${!isUnchanged}`),
  );
  const spot = spotName(SPOTS[cards.indexOf(followed)] ?? "");
  const board = (
    <Cards seating={seating} faces={isMoving ? layouts[step - 1] : cards} marked={followed} movement={movement}>
      {purses}
    </Cards>
  );
  return (
    <Screen {...screen} panel="trail" board={board}>
      <div class="controls">
        <p class="aside" aria-live="polite" aria-atomic="true">
          <Say
            text={isLast && !isMoving ? note : words("puzzle.trail.follow", { character: characterName(followed) })}
          />
        </p>
        <fieldset class="trail" aria-label={t("puzzle.trail")}>
          <IconButton name="previous" label={t("puzzle.trail.previous")} onClick={step ? back : undefined} />
          <p aria-live={playsOn ? "off" : "polite"} aria-atomic="true">
            <b>{step ? t("puzzle.trail.step", { step, steps: movements.length }) : t("puzzle.trail")}</b>
            <Say text={caption} />
            <span class="unseen">{t("puzzle.trail.at", { character: characterName(followed), spot })}</span>
          </p>
          <IconButton name="next" label={t("puzzle.trail.next")} onClick={isLast && !isMoving ? undefined : forward} />
        </fieldset>
        {children}
      </div>
    </Screen>
  );
}
