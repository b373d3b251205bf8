import { toast } from "../parts/Toasts";
import { words } from "../words/phrase";

/** Copies the link in a field, and says so. Plain HTTP has no `navigator.clipboard`, so it falls back on the selection. */
export async function copyFrom(field: HTMLInputElement | null): Promise<void> {
  if (!field) return;
  let copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  if (!copied) {
    field.select();
    copied = document.execCommand("copy");
  }
  toast(words(copied ? "invite.copied" : "invite.selected"));
}
