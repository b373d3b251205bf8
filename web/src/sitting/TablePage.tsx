import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { go, route, withReview } from "../device/route";
import { forgetToken, tokenFor } from "../device/storage";
import { Game } from "../game/Game";
import { Cover } from "../home/Cover";
import { Join } from "../home/Join";
import { Lobby } from "../lobby/Lobby";
import { Button } from "../parts/Button";
import { ReviewPage } from "../review/ReviewPage";
import { t } from "../words/phrase";
import { useNotices } from "./notices";
import { type Final, Sitting, SittingContext } from "./sitting";

export function TablePage({ code, watching }: { code: string; watching: boolean }) {
  const [attempt, setAttempt] = useState(0);
  const token = useMemo(() => (watching ? null : tokenFor(code)), [attempt]);
  const sitting = useMemo(() => new Sitting(code || "0", token), [attempt]);
  useEffect(() => () => sitting.close(), [sitting]);
  const again = () => setAttempt(attempt + 1);
  const ended = sitting.ended.value;

  useEffect(() => {
    // A damaged table may be restored from a backup, with this seat in it.
    if (ended && ended !== "replaced" && ended !== "damaged" && tokenFor(code) === token) forgetToken(code);
  }, [ended]);

  if (ended === "crowded" && !watching) return <Join code={code} state={null} onJoined={again} />;
  if (ended) return <Ended why={ended} again={again} />;
  if (!sitting.latest.value) {
    return (
      <Cover>
        <p role="status">{t(sitting.link.online.value ? "connecting" : "reconnecting")}</p>
      </Cover>
    );
  }
  return (
    <SittingContext.Provider value={sitting}>
      {token || watching ? (
        <Seated key={attempt} sitting={sitting} />
      ) : (
        <Join code={code} state={sitting.state} onJoined={again} />
      )}
    </SittingContext.Provider>
  );
}

function Seated({ sitting }: { sitting: Sitting }) {
  useNotices(sitting);
  const { status } = sitting.state;
  // The socket stays open under a review, so its reader is still at the table, and is called back for the next game.
  const review = route.value.get("review");
  const leaveReview = () => go(withReview(null));
  const games = useRef(sitting.state.games);
  useEffect(() => {
    if (review && games.current !== sitting.state.games) leaveReview();
    games.current = sitting.state.games;
  }, [sitting.state.games]);
  return (
    <>
      {review ? (
        <ReviewPage key={review} id={review} onBack={leaveReview} />
      ) : status === "lobby" ? (
        <Lobby />
      ) : (
        <Game />
      )}
      <div class="toasts" role="status">
        {!sitting.link.online.value && <p>{t("reconnecting")}</p>}
      </div>
    </>
  );
}

function Ended({ why, again }: { why: Final; again: () => void }) {
  return (
    <Cover>
      <p class="welcome" role="alert">
        {t(`error.${why}`)}
      </p>
      {why !== "no_table" && why !== "damaged" && (
        <Button kind="gold" onClick={again}>
          {t(why === "replaced" ? "ended.here" : why === "crowded" ? "ended.retry" : "ended.rejoin")}
        </Button>
      )}
      <Button onClick={() => go("")}>{t("menu.home")}</Button>
    </Cover>
  );
}
