import { words } from "../words/phrase";
import { toast } from "../words/toast";

/** Copies the text in a field, and says so. Plain HTTP has no `navigator.clipboard`, so it falls back on the selection. */
export async function copyFrom(
  field: HTMLInputElement | HTMLTextAreaElement | null,
  phrases: "invite" | "puzzle.share" = "invite",
): Promise<void> {
  if (!field) return;
  let copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (!copied) {
    field.select();
    copied = document.execCommand("copy");
  }
  toast(words(`${phrases}.${copied ? "copied" : "selected"}`));
}
