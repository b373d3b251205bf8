import { go, withReview } from "../device/route";
import { Button } from "../parts/Button";
import { useSitting } from "../sitting/sitting";
import { named, Say, t, words } from "../words/phrase";
import { Standings } from "./Standings";
import { Reactions } from "./Watching";

export function Result() {
  const sitting = useSitting();
  const { state, isHost, host } = sitting;
  return (
    <>
      {state.lesson ? <p class="aside">{t("lesson.done")}</p> : <Standings />}
      {isHost ? (
        <Button kind="gold" icon="play" move="rematch" onClick={() => sitting.send({ type: "start" })}>
          {t(state.lesson ? "result.real_game" : "result.rematch")}
        </Button>
      ) : (
        <Reactions />
      )}
      <div class="row slim">
        {isHost ? (
          <Button kind="quiet" icon="people" onClick={() => sitting.send({ type: "lobby" })}>
            {t("result.lobby")}
          </Button>
        ) : (
          <p class="aside">
            <Say text={words("lobby.waiting", { name: named(host?.name ?? "") })} />
          </p>
        )}
        <Button kind="quiet" icon="chart" onClick={() => go(withReview(state.review))}>
          {t("review.title")}
        </Button>
      </div>
    </>
  );
}
