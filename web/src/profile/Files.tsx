import { useRef, useState } from "preact/hooks";
import { dayId } from "../device/day";
import { go } from "../device/route";
import { change, unsavedRows } from "../device/store";
import { Button } from "../parts/Button";
import { ConfirmButton } from "../parts/ConfirmButton";
import { Icon } from "../parts/Icon";
import { copyFrom, downloadJson, share } from "../parts/sharing";
import { type Refused, useTransport } from "../transport/transport";
import { formats } from "../words/language";
import { Say, sentences, t, type Words, words } from "../words/phrase";
import { BadFile, exportAll, importAll, LARGEST_FILE_MB } from "./backup";

const fileName = (type: string) => `ktm-games-${dayId()}.${type}`;

interface Props {
  isAtRisk: boolean;
  /** A file waits for the device's own games, so that a friend's copy of one does not take its place. */
  collected: Promise<unknown>;
  onLoaded: () => void;
}

/** Saving everything to a file, loading one, and wiping the device. */
export function Files({ isAtRisk, collected, onLoaded }: Props) {
  const transport = useTransport();
  const [{ said, isFault }, setOutcome] = useState<{ said?: Words; isFault?: boolean }>({});
  const field = useRef<HTMLInputElement>(null);

  function report(error: BadFile | Refused) {
    const said =
      error instanceof BadFile
        ? words(`games.file.${error.fault}`, { most: LARGEST_FILE_MB, when: formats.value.time.format(error.at) })
        : words("games.file.unchecked");
    setOutcome({ said, isFault: true });
  }

  async function load(file?: Blob) {
    if (!file) return;
    setOutcome({ said: words("games.file.checking") });
    await collected;
    await importAll(file, transport).then((counts) => {
      const loaded = words(counts.foreign ? "games.file.loaded.foreign" : "games.file.loaded", counts);
      const unsound = counts.unsound > 0 && words("games.file.unsound", counts);
      const isFault = unsavedRows.value > 0;
      setOutcome({ said: sentences(loaded, unsound, isFault && words("games.no_storage")), isFault });
      onLoaded();
    }, report);
  }

  async function save() {
    downloadJson(await exportAll(), fileName("json"));
    setOutcome({ said: words("games.file.saved") });
  }

  /** Share sheets take text files, and not JSON. */
  async function send() {
    const text = await exportAll();
    await share({ files: [new File([text], fileName("txt"), { type: "text/plain" })] }, () => {
      if (field.current) field.current.value = text;
      return copyFrom(field.current, "puzzle.share");
    });
  }

  return (
    <section class="panel">
      <h2>{t("games.file")}</h2>
      <p class="note">
        {t("games.file.about")} {isAtRisk && t("games.risk")}
      </p>
      <div class="pairs">
        <Button icon="download" onClick={save}>
          {t("games.file.save")}
        </Button>
        <label class="button plain picker">
          <Icon name="upload" />
          {t("games.file.load")}
          <input
            type="file"
            class="unseen"
            onChange={async ({ currentTarget: picker }) => {
              await load(picker.files?.[0]);
              picker.value = "";
            }}
          />
        </label>
      </div>
      <p role="status" class={isFault ? "fault" : ""}>
        {said && <Say text={said} />}
      </p>
      <details class="no-files">
        <summary>{t("games.file.other_way")}</summary>
        <Button icon="share" onClick={send}>
          {t("games.file.send")}
        </Button>
        <label>
          {t("games.file.paste")}
          <input
            ref={field}
            dir="ltr"
            onPaste={(event) => {
              event.preventDefault();
              void load(new Blob([event.clipboardData?.getData("text") ?? ""]));
            }}
          />
        </label>
      </details>
      <Button kind="quiet" icon="chart" onClick={() => go("games&review")}>
        {t("review.open")}
      </Button>
      <ConfirmButton
        kind="quiet"
        label={t("games.wipe")}
        confirmation={t("games.wipe.confirm")}
        onConfirm={() => change("wipe").then(() => location.reload())}
      />
    </section>
  );
}
