import type { Signal } from "@preact/signals";
import { go } from "../device/route";
import { canVibrate, hasSilentMode } from "../device/sound";
import { preferences } from "../device/storage";
import { isOwnTable } from "../device/tokens";
import { Button } from "../parts/Button";
import { ConfirmButton } from "../parts/ConfirmButton";
import { Switch } from "../parts/Fields";
import { Icon } from "../parts/Icon";
import { LanguageSwitch } from "../parts/LanguageSwitch";
import { Players } from "../people/Players";
import { TakeOver } from "../people/TakeOver";
import { isCourtier } from "../protocol";
import { useTable } from "../table/client";
import { t } from "../words/phrase";
import { Invitation } from "./Invitation";
import { LastReview } from "./LastReview";
import { PaceField, Settings } from "./Settings";

export function Menu({ close }: { close: () => void }) {
  const table = useTable();
  const { state, isHost } = table;
  const inGame = state.status !== "lobby";
  const leaving = !isOwnTable(state.code) ? "menu.leave" : state.invitation ? "menu.close" : "menu.delete";
  const isShown = state.invitation && !state.private;

  function pause() {
    table.send({ type: "pause", on: !state.paused });
    close();
  }

  function end() {
    // The tutorial has no lobby to go back to.
    if (state.lesson) return table.leave();
    table.send({ type: "end" });
    close();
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
      {inGame && isHost && table.setsPace && !state.lesson && <PaceField />}
      {inGame && (
        <>
          <h3>{t("menu.players")}</h3>
          <Players />
        </>
      )}
      <TakeOver />
      {state.status === "playing" && <LastReview />}
      {isHost && state.status === "playing" && (
        <ConfirmButton icon="stop" label={t("menu.end")} confirmation={t("menu.end.confirm")} onConfirm={end} />
      )}
      {isHost && table.hasCompany && (
        <Switch
          label={t("menu.allow_chat")}
          note={t("menu.allow_chat.about")}
          on={state.chat !== null}
          onChange={(on) => table.send({ type: "allow_chat", on })}
        />
      )}
      {isHost && state.invitation && (
        <Switch
          label={t("menu.lock")}
          note={t(state.private ? "menu.private.about" : "menu.lock.about")}
          on={state.locked}
          onChange={(on) => table.send({ type: "lock", on })}
        />
      )}
      <h3>{t("menu.device")}</h3>
      <Preference
        label={t("menu.sound")}
        note={hasSilentMode ? t("menu.sound.silent") : undefined}
        value={preferences.sound}
      />
      {canVibrate && <Preference label={t("menu.vibration")} value={preferences.vibration} />}
      {table.hasCompany && state.chat && <Preference label={t("menu.chat")} value={preferences.chat} />}
      {state.players.some(({ bot }) => isCourtier(bot)) && (
        <Preference label={t("menu.table_talk")} value={preferences.tableTalk} />
      )}
      {state.seats.length === 1 && (
        <Preference label={t("menu.hold")} note={t("menu.hold.about")} value={preferences.holdToSee} />
      )}
      {inGame && isShown && (
        <>
          <h3>{t("invite.title")}</h3>
          <Invitation />
        </>
      )}
      {inGame && (
        <details>
          <summary>{t("settings.title")}</summary>
          <Settings />
        </details>
      )}
      {state.me !== null && isShown && (
        <a class="button plain" href={`?table=${state.code}&watch`} target="_blank" rel="noopener">
          <Icon name="screen" />
          {t("menu.screen")}
        </a>
      )}
      <div class="row">
        <Button onClick={() => go("")}>{t("menu.home")}</Button>
        {state.me !== null && (
          <ConfirmButton
            icon="exit"
            label={t(leaving)}
            confirmation={t(`${leaving}.confirm`)}
            onConfirm={table.leave}
          />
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
