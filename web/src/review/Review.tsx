import { useContext, useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../board/Board";
import { Stage } from "../board/Stage";
import { preferences } from "../device/storage";
import { findGame } from "../device/store";
import { Select } from "../parts/Fields";
import { usePageTitle, useResolved } from "../parts/hooks";
import { IconButton } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import type { Advice, ReviewReply } from "../protocol";
import { ChangedRules } from "../rules/ChangedRules";
import { RulesButton } from "../rules/Rules";
import type { Replay } from "../share/link";
import { ShareSheet } from "../share/ShareSheet";
import type { Finished } from "../share/story";
import { useNewTable } from "../table/alone";
import { TableContext } from "../table/client";
import { usePlayback } from "../table/playback";
import { byTurn } from "../table/scenes";
import { sitDown } from "../table/seats";
import { keepTry, secondTry } from "../table/second-try";
import { useTransport } from "../transport/transport";
import { inReadersLanguage } from "../words/names";
import { Narrator } from "../words/narration";
import { named, t } from "../words/phrase";
import { Chart } from "./Chart";
import { Coach, NoCoach } from "./Coach";
import { Awards, TurningPoints } from "./Highlights";
import { Sharing } from "./Sharing";
import { scenesSeenBy } from "./scenes";
import "./review.css";
import { TurnSummary } from "./TurnSummary";

/** A review's scenes come at the slow pace. */
const PLAYING_RATE = 1.4;

interface Props {
  id: string;
  reply: ReviewReply;
  faces?: Replay["faces"];
  playsAtOnce: boolean;
  onBack: () => void;
  onDeleted: () => void;
}

export function Review({ id, reply, faces: given, playsAtOnce, onBack, onDeleted }: Props) {
  const { players, bots } = reply.review;
  const shown = inReadersLanguage(players.map((name, seat) => ({ name, bot: bots[seat] })));
  const kept = useResolved(id, () => findGame(id));
  const isTutorial = kept?.kind === "tutorial";
  const advice = isTutorial ? [] : reply.review.advice;
  const review = { ...reply.review, advice, players: shown.map(({ name }) => name) };
  const byName = players.includes(preferences.name.value)
    ? players.indexOf(preferences.name.value)
    : bots.indexOf(null);
  const table = useContext(TableContext)?.latest.value;
  // A record has no faces, and the table may go on to another game with other players.
  const [faces] = useState(given ?? (table?.review === id ? table.players.map(({ face }) => face) : []));
  // The kept game is read a moment later, and the board must not turn meanwhile.
  const [satAt] = useState(table?.review === id ? table.seat : null);
  const [tried] = useState(secondTry()?.record === reply.record ? secondTry() : undefined);
  const retried = advice.find(({ move }) => move === tried?.move);
  /** The turn that the reader has gone to, and whether the game plays on from there. */
  const [{ from, plays }, setPlace] = useState({ from: retried?.turn ?? 0, plays: playsAtOnce && !retried });
  const [chosenViewer, setViewer] = useState(tried?.viewer ?? null);
  const scenes = useMemo(() => byTurn(reply.scenes), [reply]);
  const sitters = review.players.map((name, seat) => ({
    name,
    spot: review.spots[seat] ?? null,
    bot: bots[seat] ?? null,
    face: faces[seat] ?? null,
  }));
  const narrator = new Narrator(sitters, null);
  const last = review.turns.length - 1;
  /** The decision that the reader has picked. The board then shows what its player knew. */
  const [moment, setMoment] = useState<Advice | null>(null);
  const viewer = moment?.seat ?? chosenViewer;
  const [chosen, choose] = useState(retried?.seat);
  const own = satAt ?? kept?.seat ?? Math.max(0, byName);
  const coached = viewer ?? chosen ?? own;
  const playback = usePlayback({ waitsFor: () => false, rate: () => PLAYING_RATE });
  const step = plays ? playback.known.value.filter(({ type }) => type === "turn").length : from;
  useLayoutEffect(() => {
    const turns = scenesSeenBy(viewer, review, scenes);
    // Before a decision, or before playing on, the board is as the turn found it.
    const count = turns.slice(0, moment || plays ? from : from + 1).flat().length + (moment ? 1 : 0);
    playback.show(turns.flat().slice(0, count), plays ? turns.flat().slice(count) : [], turns[0]?.[0]?.after);
  }, [from, plays, viewer, moment]);
  useEffect(() => void (plays && playback.idle.peek() && seek(last)), [playback.idle.value]);
  function seek(to: number, plays = false) {
    setPlace({ from: Math.min(last, Math.max(0, to)), plays });
    setMoment(null);
  }
  const where = step ? t("review.turn", { turn: step, turns: last }) : t("review.opening");
  const transport = useTransport();
  const newTable = useNewTable();
  const { winners, awards } = review;
  const { record } = reply;
  const { cards = [], coins = [] } = review.turns[last] ?? {};
  const retry = ({ move, seat }: Advice) =>
    newTable(
      () => transport.createRetry(record, move),
      (seated) => {
        const first = winners.length ? { won: winners.includes(seat), coins: coins[seat] ?? 0 } : undefined;
        const address = { query: location.search.slice(1), fragment: location.hash };
        keepTry({ code: seated.code, ...address, record, move, viewer: chosenViewer, first });
        sitDown(seated, id && `&from=${id}`);
      },
    );
  const [isSharing, setSharing] = useState(false);
  const game = (): Finished => {
    const address = reply.link ?? location.href;
    return { players: sitters, cards, coins, winners, seats: [coached], awards, scenes: reply.scenes, record, address };
  };
  const shared = { review, narrator, step, scenes: scenes[step] ?? [], viewer, coached, seek, retry, tried };
  const arrows = plays || moment ? undefined : shared.scenes.find((scene) => scene.type === "rotated")?.direction;
  const findings = useRef<HTMLDivElement>(null);
  function showTurn(turn: number) {
    seek(turn);
    findings.current?.scrollTo(0, 0);
    findings.current?.querySelector("h2")?.focus({ preventScroll: true });
  }
  function showCorrection(advice: Advice) {
    const { turn, move } = advice;
    showTurn(turn);
    if (turn) setMoment(advice);
    // It is drawn by the next frame, under the turn's story, which alone can fill a phone's panel.
    requestAnimationFrame(() => {
      const correction = findings.current?.querySelector<HTMLElement>(`[data-decision="${move}"]`);
      correction?.scrollIntoView({ block: "nearest" });
      correction?.focus({ preventScroll: true });
    });
  }
  useLayoutEffect(() => retried && showCorrection(retried), []);
  useLayoutEffect(() => {
    function stepByKey({ key, target }: KeyboardEvent) {
      const change = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (change && !(target as Element).closest("input, select, dialog")) seek(step + change);
    }
    addEventListener("keydown", stepByKey);
    return () => removeEventListener("keydown", stepByKey);
  }, [step]);
  usePageTitle(t("review.title"));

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
          onChange={(seat) => {
            setViewer(seat);
            seek(step, plays);
          }}
        />
        <RulesButton rules={reply.rules} />
      </header>
      <main>
        <Stage>
          <Board playback={playback} players={sitters} narrator={narrator} bottom={viewer ?? own} arrows={arrows} />
        </Stage>
        <div class="stepper" dir="ltr">
          <IconButton
            name={plays ? "pause" : "play"}
            label={t(plays ? "review.pause" : "review.play")}
            onClick={() => seek(plays ? step : step && step < last ? step + 1 : 0, !plays)}
          />
          <IconButton name="previous" label={t("review.previous")} onClick={() => seek(step - 1)} />
          {moment && (
            <p class="before" dir="auto">
              {t("review.before", { name: narrator.name(moment.seat) })}
            </p>
          )}
          <input
            hidden={!!moment}
            type="range"
            min={0}
            max={last}
            value={step}
            aria-label={t("review.position")}
            aria-valuetext={where}
            onInput={(event) => seek(event.currentTarget.valueAsNumber)}
          />
          <IconButton name="next" label={t("review.next")} onClick={() => seek(step + 1)} />
          {winners.length > 0 && <IconButton name="share" label={t("invite.share")} onClick={() => setSharing(true)} />}
        </div>
        <div class={`findings ${step || plays ? "" : "at-start"}`} ref={findings}>
          <TurnSummary {...shared} title={where} />
          {isTutorial ? <NoCoach /> : <Coach {...shared} onShow={showCorrection} onChoose={choose} />}
          <Chart {...shared} />
          <TurningPoints {...shared} seek={showTurn} />
          <Awards {...shared} />
          <ChangedRules rules={reply.rules} />
          {id && <Sharing id={id} reply={reply} onDeleted={onDeleted} />}
          <LanguageSwitch />
        </div>
      </main>
      {isSharing && <ShareSheet game={game} onClose={() => setSharing(false)} />}
    </div>
  );
}
