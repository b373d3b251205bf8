import { useEffect, useState } from "preact/hooks";
import { Cover } from "../home/Cover";
import { fetchReview, Refused, reviewRecord } from "../net/api";
import { Button } from "../parts/Button";
import type { ReviewReply } from "../protocol";
import { t } from "../words/phrase";
import { Review } from "./Review";

/** The review with this id or, with none, of a record that the reader opens. */
export function ReviewPage({ id, onBack }: { id: string; onBack: () => void }) {
  const [found, setFound] = useState<ReviewReply | Refused | "loading" | null>(null);

  function load(reply: Promise<ReviewReply>) {
    setFound("loading");
    reply.then(setFound, setFound);
  }

  function open(picker: HTMLInputElement) {
    const file = picker.files?.[0];
    if (file) load(reviewRecord(file));
    picker.value = "";
  }

  useEffect(() => {
    if (id) load(fetchReview(id));
  }, []);

  if (found && found !== "loading" && !(found instanceof Refused)) {
    return <Review id={id} reply={found} onBack={onBack} onDeleted={() => setFound(new Refused("no_review"))} />;
  }
  return (
    <Cover>
      <p class="welcome" role="status">
        {found instanceof Refused ? t(`error.${found.code}`) : t(found || id ? "review.loading" : "review.open.about")}
      </p>
      {found instanceof Refused && found.code === "bad_record" && (
        <p class="note welcome" lang="en" dir="ltr">
          {found.message}
        </p>
      )}
      {!id && (
        <label class="button gold picker">
          {t("review.choose")}
          <input type="file" class="unseen" onChange={(event) => open(event.currentTarget)} />
        </label>
      )}
      <Button onClick={onBack}>{t("back")}</Button>
    </Cover>
  );
}
