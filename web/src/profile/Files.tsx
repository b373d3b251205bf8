import { useContext, useState } from "preact/hooks";
import { go } from "../device/route";
import { HostParts } from "../home/Cover";
import { Button } from "../parts/Button";
import { ConfirmButton } from "../parts/ConfirmButton";
import { downloadJson } from "../parts/download";
import { Icon } from "../parts/Icon";
import { t, type Values } from "../words/phrase";
import { BadFile, exportAll, importAll, LARGEST_FILE_MB, wipe } from "./backup";

type Outcome = `games.file.${BadFile["fault"] | "loaded" | "loaded.foreign"}` | "games.no_storage";

/** Saving everything to a file, loading one, and wiping the device. */
export function Files({ onLoaded }: { onLoaded: () => void }) {
  const { tables } = useContext(HostParts);
  const [outcome, setOutcome] = useState<[Outcome, Values]>();
  const report = (error: unknown) =>
    setOutcome([
      error instanceof BadFile ? `games.file.${error.fault}` : "games.no_storage",
      { most: LARGEST_FILE_MB },
    ]);
  const save = (json: string) => downloadJson(json, `ktm-games-${new Date().toISOString().slice(0, 10)}.json`);

  async function load(picker: HTMLInputElement) {
    const file = picker.files?.[0];
    if (!file) return;
    await importAll(file, tables).then((counts) => {
      setOutcome([counts.foreign ? "games.file.loaded.foreign" : "games.file.loaded", counts]);
      onLoaded();
    }, report);
    picker.value = "";
  }

  return (
    <section class="panel">
      <h2>{t("games.file")}</h2>
      <p class="note">{t("games.file.about")}</p>
      <div class="pairs">
        <Button icon="download" onClick={() => exportAll(tables).then(save, report)}>
          {t("games.file.save")}
        </Button>
        <label class="button plain picker">
          <Icon name="upload" />
          {t("games.file.load")}
          <input type="file" class="unseen" onChange={(event) => load(event.currentTarget)} />
        </label>
      </div>
      <p role="status" class={outcome && !outcome[0].startsWith("games.file.loaded") ? "fault" : ""}>
        {outcome && t(...outcome)}
      </p>
      <Button kind="quiet" icon="chart" onClick={() => go("games&review")}>
        {t("review.open")}
      </Button>
      <ConfirmButton
        kind="quiet"
        label={t("games.wipe")}
        confirmation={t("games.wipe.confirm")}
        onConfirm={() => wipe(tables).then(() => location.reload(), report)}
      />
    </section>
  );
}
