import { useEffect, useState } from "preact/hooks";

/** What `request` gives, once it has come. It is made again when `key` changes. */
export function useResolved<T>(key: string, request: () => Promise<T>): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => void request().then(setValue), [key]);
  return value;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
