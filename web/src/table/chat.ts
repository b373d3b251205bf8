import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { words } from "../words/phrase";
import { toast } from "../words/toast";
import type { TableClient } from "./client";

export const isChatOpen = signal(false);
/** What is typed in the chat, which outlives its field. Once it is sent, `after` is the sender's line before it. */
export const chatDraft = signal<{ text: string; sent?: { id: string; after?: number } }>({ text: "" });
export const toggleChat = () => {
  isChatOpen.value = !isChatOpen.value;
};

/** Closes the chat when the player leaves the table, or the host turns it off. */
export function useChatClosing(table: TableClient): void {
  useEffect(
    () => () => {
      isChatOpen.value = false;
      chatDraft.value = { text: "" };
    },
    [],
  );
  const isChatOff = table.state.chat === null;
  useEffect(() => {
    if (!isChatOff || !isChatOpen.value) return;
    isChatOpen.value = false;
    if (!table.isHost) toast(words("error.no_chat"));
  }, [isChatOff]);
}
