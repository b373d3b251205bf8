import { useEffect, useErrorBoundary, useMemo, useState } from "preact/hooks";
import { isOnAPhone } from "../device/pocket";
import { go, openPanels, readReview, route, withReview } from "../device/route";
import { forgetToken, isOwnTable, saveReview, tokenFor } from "../device/tokens";
import { keepAwake } from "../device/wake-lock";
import { Game } from "../game/Game";
import { Cover } from "../home/Cover";
import { AwaitAdmission, Join } from "../home/Join";
import { Lobby } from "../lobby/Lobby";
import { Button } from "../parts/Button";
import { SheetAlerts } from "../parts/Sheet";
import { Alert, Alerts } from "../people/Alerts";
import { useTroubleText } from "../people/trouble";
import { ReviewPage } from "../review/ReviewPage";
import { SharedResult } from "../share/ShareResult";
import { useChatClosing } from "../table/chat";
import { type Final, TableClient, TableContext, useTable } from "../table/client";
import { collectIfLacking } from "../table/finished";
import { noteLadderWin } from "../table/ladder";
import { useNotices } from "../table/notices";
import { keepOwnFace } from "../table/own-face";
import { noteSeat } from "../table/seats";
import { keepOwnPace } from "../table/settings";
import { useTransport } from "../transport/transport";
import { Say, t, words } from "../words/phrase";
import { toast } from "../words/toast";
import "./reading.css";

const VOIDS_TOKEN: Final[] = ["bad_token", "closed", "no_table", "unseated"];
const NO_WAY_BACK: Final[] = ["bad_link", "closed", "damaged", "no_table"];

const leaveReview = () => go(withReview(null));

export function TablePage({ code, watching }: { code: string; watching: boolean }) {
  const transport = useTransport();
  const [attempt, setAttempt] = useState(0);
  const token = useMemo(() => (watching ? null : tokenFor(code)), [attempt]);
  const table = useMemo(() => new TableClient(transport, code || "0", token), [attempt]);
  useEffect(() => () => table.close(), [table]);
  // A host's phone can send a state that has the right shape and makes no sense.
  useErrorBoundary((fault) => {
    if (isOwnTable(code) || !isOnAPhone(code)) throw fault;
    table.end("unreadable");
  });
  const ended = table.ended.value;
  const leaving = table.leaving.value;

  useEffect(() => {
    if (token && ended && VOIDS_TOKEN.includes(ended) && tokenFor(code) === token) forgetToken(code);
    if (leaving === "unheard" && !ended) toast(words("menu.leave.unheard"));
    if (leaving && (ended || leaving === "unheard")) go("");
  }, [ended, leaving]);

  // A review opens whatever has become of its table. The socket stays open under it, so a player is still there.
  const review = route.value.get("review");
  const hasCome = !ended && table.latest.value !== null;
  const isAtTable = hasCome && (token !== null || watching) && !table.isAskingToJoin;
  const trouble = useTroubleText(table.connection.trouble?.value);
  const again = () => setAttempt(attempt + 1);

  function page() {
    if (isAtTable)
      return (
        <SheetAlerts.Provider value={<Alerts />}>
          {table.state.status === "lobby" ? <Lobby /> : <Game />}
        </SheetAlerts.Provider>
      );
    if (hasCome && token) return <AwaitAdmission table={table} />;
    // A guest can type a name while the host is away, and is seated when the host is back.
    const isEarly = !!trouble && !ended && !token && !watching;
    if (hasCome || isEarly || (ended === "crowded" && !watching))
      return <Join code={code} state={hasCome ? table.state : null} trouble={trouble} onJoined={again} />;
    if (ended && !leaving)
      return <Ended why={ended} wasAsking={!!table.latest.value && table.isAskingToJoin} again={again} />;
    return (
      <Cover>
        <p class="welcome" role="status">
          {trouble ? <Say text={trouble} /> : t(table.connection.online.value ? "connecting" : "reconnecting")}
        </p>
        {trouble && <Button onClick={() => go("")}>{t("menu.home")}</Button>}
      </Cover>
    );
  }

  return (
    <TableContext.Provider key={attempt} value={table}>
      {review ? (
        <div class="reading">
          {isAtTable && <NewsForReader />}
          <ReviewPage key={review} id={readReview(review)} onBack={leaveReview} />
        </div>
      ) : (
        page()
      )}
      {isAtTable && <Presence />}
      <SharedResult />
    </TableContext.Provider>
  );
}

/** What goes on for as long as the player is at the table, whichever page is open. */
function Presence() {
  const table = useTable();
  const { seemsAway } = table;
  useNotices(table);
  useChatClosing(table);
  const { me, status, round, players, code, last_review } = table.state;
  useEffect(() => {
    if (!isOwnTable(code) && me !== null) noteSeat(table.state);
  }, [status, round, players.length]);
  const transport = useTransport();
  useEffect(() => {
    if (!last_review) return;
    if (table.state.owns_review && table.token) saveReview(code, last_review, table.token);
    void collectIfLacking(code, last_review, transport);
  }, [last_review]);
  useEffect(() => noteLadderWin(table.state), [status]);
  useEffect(() => keepOwnPace(table), []);
  useEffect(() => keepOwnFace(table), []);
  const isCovered = openPanels.value.length > 0 || route.value.has("review");
  useEffect(() => table.playback.cover(isCovered), [isCovered]);
  const staysAwake = status === "playing" || me === null || (isOwnTable(code) && !!table.state.invitation);
  useEffect(() => (staysAwake ? keepAwake() : undefined), [staysAwake]);
  useEffect(() => {
    if (!seemsAway) return;
    const comeBack = () => table.connection.send({ type: "back" });
    const signs = ["pointerup", "keyup"];
    for (const sign of signs) addEventListener(sign, comeBack);
    return () => {
      for (const sign of signs) removeEventListener(sign, comeBack);
    };
  }, [seemsAway]);
  return (
    <div class="toasts" role="status">
      {!table.connection.online.value && !table.connection.trouble?.value && <p>{t("reconnecting")}</p>}
    </div>
  );
}

function NewsForReader() {
  const { state } = useTable();
  return (
    <>
      <Alerts />
      {state.status === "playing" && (
        <Alert text={words(state.prompt ? "reading.asked" : "reading.playing")}>
          <Button kind="gold" onClick={leaveReview}>
            {t("reading.back")}
          </Button>
        </Alert>
      )}
    </>
  );
}

function Ended({ why, wasAsking, again }: { why: Final; wasAsking: boolean; again: () => void }) {
  return (
    <Cover>
      <p class="welcome" role="alert">
        {t(wasAsking && why === "unseated" ? "request.refused" : `error.${why}`)}
      </p>
      {!NO_WAY_BACK.includes(why) && (
        <Button kind="gold" onClick={again}>
          {t(why === "replaced" ? "ended.here" : VOIDS_TOKEN.includes(why) ? "ended.rejoin" : "ended.retry")}
        </Button>
      )}
      <Button onClick={() => go("")}>{t("menu.home")}</Button>
    </Cover>
  );
}
