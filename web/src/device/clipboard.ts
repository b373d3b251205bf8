/** Copies the text of a field. Plain HTTP has no `navigator.clipboard`, so it falls back on the selection. */
export async function copyFrom(field: HTMLInputElement): Promise<boolean> {
  if (navigator.clipboard) {
    try {
      await navigator.clipboard.writeText(field.value);
      return true;
    } catch {}
  }
  field.select();
  return document.execCommand("copy");
}
