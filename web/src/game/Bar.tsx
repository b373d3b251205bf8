import { useSignal } from "@preact/signals";
import { IconButton } from "../parts/Icon";
import { Sheet } from "../parts/Sheet";
import { RulesButton } from "../rules/Rules";
import { useSitting } from "../sitting/sitting";
import { t } from "../words/phrase";
import "./bar.css";
import { Log } from "./Log";
import { Menu } from "./Menu";

export function Bar({ title }: { title: string }) {
  const { state, isHost } = useSitting();
  const sheet = useSignal<"menu" | "log" | null>(null);
  const open = (next: typeof sheet.value) => () => {
    sheet.value = next;
  };
  return (
    <header class={`bar ${isHost && state.waiting.length ? "has-news" : ""}`}>
      <IconButton name="menu" label={t("menu.title")} onClick={open("menu")} />
      <h1>{title}</h1>
      {state.status !== "lobby" && <IconButton name="log" label={t("log.title")} onClick={open("log")} />}
      <RulesButton />
      {sheet.value && (
        <Sheet title={t(`${sheet.value}.title`)} onClose={open(null)}>
          {sheet.value === "menu" ? <Menu close={open(null)} /> : <Log />}
        </Sheet>
      )}
    </header>
  );
}
