import { type Signal, useSignal } from "@preact/signals";
import { go } from "../device/route";
import { forgetToken, preferences } from "../device/storage";
import { Invitation } from "../lobby/Invitation";
import { Players } from "../lobby/Players";
import { Settings } from "../lobby/Settings";
import { Button } from "../parts/Button";
import { Switch } from "../parts/Fields";
import { Icon } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import { useSitting } from "../sitting/sitting";
import { t } from "../words/phrase";

export function Menu({ close }: { close: () => void }) {
  const sitting = useSitting();
  const { state, isHost } = sitting;
  const leaving = useSignal(false);
  const inGame = state.status !== "lobby";

  function pause() {
    sitting.send({ type: "pause", on: !state.paused });
    close();
  }

  function leave() {
    if (leaving.value && sitting.send({ type: "leave" })) {
      forgetToken(state.code);
      go("");
    }
    leaving.value = true;
  }

  return (
    <>
      <div class="row">
        {isHost && state.status === "playing" && (
          <Button icon={state.paused ? "play" : "pause"} onClick={pause}>
            {t(state.paused ? "pause.off" : "pause.on")}
          </Button>
        )}
        <LanguageSwitch />
      </div>
      {inGame && (
        <>
          <h3>{t("menu.players")}</h3>
          <Players />
        </>
      )}
      {isHost && (
        <Switch
          label={t("menu.lock")}
          note={t("menu.lock.about")}
          on={state.locked}
          onChange={(on) => sitting.send({ type: "lock", on })}
        />
      )}
      <h3>{t("menu.device")}</h3>
      <Preference label={t("menu.sound")} value={preferences.sound} />
      {"vibrate" in navigator && <Preference label={t("menu.vibration")} value={preferences.vibration} />}
      {state.seats.length === 1 && (
        <Preference label={t("menu.hold")} note={t("menu.hold.about")} value={preferences.holdToSee} />
      )}
      {inGame && (
        <>
          <h3>{t("invite.title")}</h3>
          <Invitation />
          <details>
            <summary>{t("settings.title")}</summary>
            <Settings />
          </details>
        </>
      )}
      {state.me !== null && (
        <a class="button plain" href={`?table=${state.code}&watch`} target="_blank" rel="noopener">
          <Icon name="screen" />
          {t("menu.screen")}
        </a>
      )}
      <div class="row">
        <Button onClick={() => go("")}>{t("menu.home")}</Button>
        {state.me !== null && (
          <Button kind={leaving.value ? "red" : "plain"} icon="exit" onClick={leave}>
            {t(leaving.value ? "menu.leave.confirm" : "menu.leave")}
          </Button>
        )}
      </div>
    </>
  );
}

function Preference({ label, note, value }: { label: string; note?: string; value: Signal<boolean> }) {
  const change = (on: boolean) => {
    value.value = on;
  };
  return <Switch label={label} note={note} on={value.value} onChange={change} />;
}
