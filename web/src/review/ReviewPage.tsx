import { useLayoutEffect, useState } from "preact/hooks";
import { hasRecord, noteRecord } from "../device/route";
import { Cover } from "../home/Cover";
import { Button } from "../parts/Button";
import type { ReviewReply } from "../protocol";
import type { LinkFault, Replay } from "../share/link";
import { reviewOf } from "../table/finished";
import { Refused, useTransport } from "../transport/transport";
import { language } from "../words/language";
import { t } from "../words/phrase";
import { Review } from "./Review";

const explain = ({ code }: Refused) => t(code === "too_large" ? "record.too_large" : `error.${code}`);

/** A backend words a record's fault in English only. */
const placeOf = ({ detail: { part, number = 0 } }: Refused) =>
  t(`record.${part === "line" ? "text" : (part ?? "other")}`, { number });

/** A record that was opened has no address, so Back finds it here, by a mark on its entry in the history. */
let opened: File | undefined;

interface Props {
  id: string;
  /** Of a link that holds the game. */
  fragment?: string;
  onBack: () => void;
}

/** The review with this id or, with none, of the record in a link or in a file that the reader opens. */
export function ReviewPage({ id, fragment, onBack }: Props) {
  const transport = useTransport();
  const [found, setFound] = useState<ReviewReply | Refused | "loading" | null>(null);
  const [replay, setReplay] = useState<Replay | LinkFault>();
  const isLink = fragment !== undefined;

  async function reviewLink(fragment: string) {
    const { readLink } = await import("../share/link").catch(() => Promise.reject(new Refused("offline")));
    const read = readLink(fragment);
    setReplay(read);
    if (typeof read === "string") throw new Refused("bad_record");
    return transport.reviewRecord(new Blob([read.record]));
  }

  function load(reply: Promise<ReviewReply>) {
    setFound("loading");
    reply.then(setFound, setFound);
  }

  function open(picker: HTMLInputElement) {
    opened = picker.files?.[0];
    noteRecord();
    if (opened) load(transport.reviewRecord(opened));
    picker.value = "";
  }

  const fetchReview = () => load(isLink ? reviewLink(fragment) : reviewOf(id, transport));
  useLayoutEffect(() => {
    if (id || isLink) fetchReview();
    else if (opened && hasRecord()) load(transport.reviewRecord(opened));
  }, []);

  if (found && found !== "loading" && !(found instanceof Refused)) {
    const onDeleted = () => setFound(new Refused("no_review"));
    const faces = typeof replay === "object" ? replay.faces : undefined;
    return <Review {...{ id, faces, onBack, onDeleted }} reply={found} playsAtOnce={isLink} />;
  }
  if (isLink && found instanceof Refused && ["bad_record", "too_large"].includes(found.code)) {
    const ofRecord = found.code === "too_large" ? "too_large" : found.detail.part === "format" ? "later" : "damaged";
    return (
      <Cover>
        <p class="welcome" role="alert">
          {t(`replay.${typeof replay === "string" ? replay : ofRecord}`)}
        </p>
        <Button onClick={onBack}>{t("menu.home")}</Button>
      </Cover>
    );
  }
  return (
    <Cover>
      <p class="welcome" role="status">
        {found instanceof Refused ? explain(found) : t(found || id || isLink ? "review.loading" : "review.open.about")}
      </p>
      {found instanceof Refused && found.code === "bad_record" && (
        <p class="note welcome">{language.value === "en" ? found.message : placeOf(found)}</p>
      )}
      {(id || isLink) && found instanceof Refused && found.code !== "no_review" && (
        <Button kind="gold" onClick={fetchReview}>
          {t("ended.retry")}
        </Button>
      )}
      {!id && !isLink && (
        <label class="button gold picker">
          {t("review.choose")}
          <input type="file" class="unseen" onChange={(event) => open(event.currentTarget)} />
        </label>
      )}
      <Button onClick={onBack}>{t("back")}</Button>
    </Cover>
  );
}
