import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../parts/Icon";
import type { ChatLine } from "../protocol";
import { chatDraft, isChatOpen } from "../table/chat";
import { useTable } from "../table/client";
import { t } from "../words/phrase";
import "./chat.css";

const MAX_LENGTH = 200;
const SHOWN_MS = 7000;

/** The line that has just been said, for a few seconds. */
export function useFreshLine(): ChatLine | undefined {
  const { chat } = useTable();
  const newest = chat?.at(-1);
  const [read, setRead] = useState(newest?.id);
  useEffect(() => {
    const timer = setTimeout(() => setRead(newest?.id), isChatOpen.value ? 0 : SHOWN_MS);
    return () => clearTimeout(timer);
  }, [newest?.id, isChatOpen.value]);
  return newest?.id === read ? undefined : newest;
}

/** Put it in an element with `dir="auto"`. That skips the `bdi`, so the name leads in the text's own direction. */
export function Line({ line }: { line: ChatLine }) {
  return (
    <>
      <bdi class="speaker">{line.name}</bdi> {line.text}
    </>
  );
}

/** The last lines, and a field for those with a seat. The table makes room for it. */
export function Chat({ lines }: { lines: ChatLine[] }) {
  const table = useTable();
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // To the newest line's start, because a long one would otherwise hide who said it.
    list.current?.scrollTo(0, list.current.querySelector<HTMLElement>("p:last-child")?.offsetTop ?? 0);
  }, [lines.at(-1)?.id]);
  const close = () => {
    isChatOpen.value = false;
  };
  return (
    <section class="chat" aria-label={t("chat.title")} onKeyDown={(event) => event.key === "Escape" && close()}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it. */}
      <div ref={list} role="log" aria-label={t("chat.title")} tabIndex={0}>
        {lines.map((line) => (
          <p key={line.id} dir="auto">
            <Line line={line} />
          </p>
        ))}
      </div>
      <div class="row">
        {table.state.seats.length ? <Field lines={lines} /> : <p class="note">{t("chat.seats_only")}</p>}
        <IconButton name="close" label={t("close")} onClick={close} />
      </div>
    </section>
  );
}

/** It keeps its text until the table has the line, so a refusal loses nothing. */
function Field({ lines }: { lines: ChatLine[] }) {
  const table = useTable();
  const field = useRef<HTMLInputElement>(null);
  const { text, sent } = chatDraft.value;
  const ownLast = lines.filter((line) => line.player === table.state.me).at(-1)?.id;
  useLayoutEffect(() => field.current?.focus(), []);
  useLayoutEffect(() => {
    if (sent && sent.after !== ownLast) chatDraft.value = { text: "" };
  }, [ownLast]);

  function say(event?: Event) {
    event?.preventDefault();
    const { text, sent = { id: String(Math.random()), after: ownLast } } = chatDraft.value;
    if (!text.trim()) return;
    chatDraft.value = { text, sent };
    table.send({ type: "say", text, id: sent.id });
  }

  return (
    <form onSubmit={say}>
      <input
        ref={field}
        value={text}
        onInput={(event) => {
          chatDraft.value = { text: event.currentTarget.value };
        }}
        dir="auto"
        maxLength={MAX_LENGTH}
        autocomplete="off"
        enterkeyhint="send"
        aria-label={t("chat.field")}
        placeholder={t("chat.field")}
      />
      <IconButton name="send" label={t("chat.send")} onClick={say} />
    </form>
  );
}
