import { useState } from "preact/hooks";
import { go, openPanels } from "../device/route";
import { Button } from "../parts/Button";
import { IconButton } from "../parts/Icon";
import { Sheet } from "../parts/Sheet";
import { RulesButton } from "../rules/Rules";
import { isChatOpen, toggleChat } from "../table/chat";
import { useTable } from "../table/client";
import { t } from "../words/phrase";
import "./bar.css";
import { Alerts } from "../people/Alerts";
import { Chat, Line, useFreshLine } from "../people/Chat";
import { Log } from "./Log";
import { Menu } from "./Menu";

export function Bar({ title }: { title: string }) {
  const table = useTable();
  const { state, isHost, chat } = table;
  const [sheet, setSheet] = useState<"menu" | "log" | null>(null);
  const open = (next: typeof sheet) => () => setSheet(next);
  const fresh = useFreshLine();
  const line = !isChatOpen.value && fresh;
  return (
    <header class={`bar ${isHost && state.waiting.length ? "has-news" : ""}`}>
      <IconButton name="menu" label={t("menu.title")} onClick={open("menu")} />
      <h1 class={line ? "unseen" : ""}>{title}</h1>
      <p class="fresh-line" role="status" dir="auto">
        {line && <Line line={line} />}
      </p>
      {state.me === null && (
        <Button kind="quiet" onClick={() => go(`table=${state.code}`)}>
          {t("join.play")}
        </Button>
      )}
      {chat && <IconButton name="chat" label={t("chat.title")} expanded={isChatOpen.value} onClick={toggleChat} />}
      {state.status !== "lobby" && <IconButton name="log" label={t("log.title")} onClick={open("log")} />}
      <RulesButton rules={state.settings.rules} />
      {!openPanels.value.length && <Alerts />}
      {chat && isChatOpen.value && <Chat lines={chat} />}
      {sheet && (
        <Sheet title={t(`${sheet}.title`)} onClose={open(null)}>
          {sheet === "menu" ? <Menu close={open(null)} /> : <Log />}
        </Sheet>
      )}
    </header>
  );
}
