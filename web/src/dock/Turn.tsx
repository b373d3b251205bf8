import { Portrait } from "../parts/Art";
import { Button } from "../parts/Button";
import { Icon } from "../parts/Icon";
import { CHARACTERS, isCharacter } from "../protocol";
import type { Choosing } from "../sitting/choosing";
import { Draft } from "../sitting/draft";
import { useSitting } from "../sitting/sitting";
import { characterName } from "../words/narration";
import { t } from "../words/phrase";
import { Characters } from "./Characters";
import { HintButton } from "./HintButton";
import "./turn.css";

const DIRECTIONS = ["left", "across", "right"] as const;

export function Turn() {
  const choosing = useSitting().choosing.value;
  if (!choosing) return null;
  const draft = choosing.draft.value;
  if (draft) return <Confirmation choosing={choosing} draft={draft} />;
  const { moves } = choosing.prompt;
  const offers = (start: string) => moves.some((move) => move.startsWith(start));
  const begin = (start: string) => {
    choosing.draft.value = Draft.of(moves, start);
  };
  return (
    <>
      <div class="actions">
        <Rotations choosing={choosing} />
        <button type="button" class="tile" data-move="peek" disabled={!offers("peek")} onClick={() => begin("peek")}>
          <Icon name="eye" />
          {t("action.peek")}
        </button>
        <HintButton compact />
      </div>
      <Characters label={t("action.claim")} choices={CHARACTERS} offers={offers} onChoose={begin} />
    </>
  );
}

function Rotations({ choosing }: { choosing: Choosing }) {
  const { moves } = choosing.prompt;
  const chosen = choosing.draft.value?.detail;
  return DIRECTIONS.map((direction) => (
    <button
      key={direction}
      type="button"
      class="tile"
      data-move={`rotate ${direction}`}
      aria-label={t(`action.${direction}.label`)}
      aria-pressed={chosen ? chosen === direction : undefined}
      disabled={!moves.includes(`rotate ${direction}`)}
      onClick={() => {
        choosing.draft.value = Draft.of(moves, `rotate ${direction}`);
      }}
    >
      <Icon name={direction} />
      {t(`action.${direction}`)}
    </button>
  ));
}

function Confirmation({ choosing, draft }: { choosing: Choosing; draft: Draft }) {
  const { word, move, detail, details } = draft;
  const change = (next: Draft | null) => {
    choosing.draft.value = next;
  };
  const action = isCharacter(word)
    ? t("say.claim", { character: characterName(word) })
    : t(word === "peek" ? "confirm.peek" : "confirm.rotate");
  return (
    <>
      {word === "rotate" ? (
        <div class="actions">
          <Rotations choosing={choosing} />
        </div>
      ) : word === "executioner" ? (
        <Characters
          label={t("action.guess")}
          choices={details.filter(isCharacter)}
          chosen={detail}
          onChoose={(guess) => change(draft.withDetail(guess))}
        />
      ) : word === "minister" && details.length && draft.spots.length === draft.spotsNeeded ? (
        <div class="row">
          {(["swap", "keep"] as const).map((secret) => (
            <Button
              key={secret}
              move={secret}
              pressed={detail === secret}
              onClick={() => change(draft.withDetail(secret))}
            >
              {t(`action.${secret}`)}
            </Button>
          ))}
        </div>
      ) : (
        isCharacter(word) &&
        !choosing.followsHint && (
          <p class="aside">
            <Portrait character={word} />
            {t(word === "peasant" ? "action.no_bluff" : "action.may_bluff")}
          </p>
        )
      )}
      <div class="row confirm">
        <Button onClick={() => change(null)}>{t("back")}</Button>
        <Button kind="gold" move="confirm" disabled={!move} onClick={() => move && choosing.answer(move)}>
          {action}
        </Button>
      </div>
    </>
  );
}
