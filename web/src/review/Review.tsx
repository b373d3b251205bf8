import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Select } from "../parts/Fields";
import { IconButton } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { ReviewReply } from "../protocol";
import { RulesButton } from "../rules/Rules";
import { byTurn } from "../sitting/moment";
import { language } from "../words/language";
import { Narrator } from "../words/narration";
import { named, t } from "../words/phrase";
import { Chart } from "./Chart";
import { Awards, TurningPoints } from "./Highlights";
import { Keeping } from "./Keeping";
import { ReviewBoard } from "./ReviewBoard";
import "./review.css";
import { TurnStory } from "./TurnStory";

interface Props {
  id: string;
  reply: ReviewReply;
  onBack: () => void;
  onDeleted: () => void;
}

export function Review({ id, reply, onBack, onDeleted }: Props) {
  const { review } = reply;
  const [step, setStep] = useState(0);
  /** The seat through whose eyes the game is seen; with none, the cards are face up. */
  const [viewer, setViewer] = useState<number | null>(null);
  const scenes = useMemo(() => byTurn(reply.scenes), [reply]);
  const narrator = new Narrator(
    review.players.map((name, seat) => ({ name, spot: review.spots[seat] ?? null })),
    null,
  );
  const last = review.turns.length - 1;
  const seek = (to: number) => setStep(Math.min(last, Math.max(0, to)));
  const where = step ? t("review.turn", { turn: step, turns: last }) : t("review.opening");
  const shared = { review, narrator, step, seek };
  const findings = useRef<HTMLDivElement>(null);
  function showTurn(turn: number) {
    seek(turn);
    findings.current?.scrollTo(0, 0);
  }
  useLayoutEffect(() => {
    function stepByKey({ key, target }: KeyboardEvent) {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (change && !(target as Element).closest("input, select, dialog")) seek(step + change);
    }
    addEventListener("keydown", stepByKey);
    return () => removeEventListener("keydown", stepByKey);
  }, [step]);
  useEffect(() => {
    document.title = `${t("review.title")} · ${t("title")}`;
  }, [language.value]);

  return (
    <div class="review">
      <header class="bar">
        <IconButton name="close" label={t("back")} onClick={onBack} />
        <h1>{t("review.title")}</h1>
        <Select<number | null>
          label={t("review.viewer")}
          value={viewer}
          options={[
            [null, t("review.face_up")],
            ...review.players.map((name, seat): [number, string] => [seat, t("review.seen_by", { name: named(name) })]),
          ]}
          onChange={setViewer}
        />
        <RulesButton />
      </header>
      <main>
        <div class="stage">
          <ReviewBoard {...shared} viewer={viewer} scenes={scenes[step] ?? []} />
        </div>
        <div class="stepper" dir="ltr">
          <IconButton name="previous" label={t("review.previous")} onClick={() => seek(step - 1)} />
          <input
            type="range"
            min={0}
            max={last}
            value={step}
            aria-label={t("review.position")}
            aria-valuetext={where}
            onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          />
          <IconButton name="next" label={t("review.next")} onClick={() => seek(step + 1)} />
        </div>
        <div class="findings" ref={findings}>
          <TurnStory {...shared} title={where} viewer={viewer} scenes={scenes[step] ?? []} />
          <Chart {...shared} />
          <TurningPoints {...shared} seek={showTurn} />
          <Awards {...shared} />
          {reply.link && <Keeping id={id} link={reply.link} days={reply.days} onDeleted={onDeleted} />}
          <LanguageSwitch />
        </div>
      </main>
    </div>
  );
}
