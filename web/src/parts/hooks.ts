import { useEffect, useState } from "preact/hooks";
import { t } from "../words/phrase";

/** What `request` gives, once it has come. It is made again when `key` changes. */
export function useResolved<T>(key: string, request: () => Promise<T>): T | undefined {
  const [answer, setAnswer] = useState<{ key: string; value: T }>();
  useEffect(() => {
    let isWanted = true;
    void request().then((value) => isWanted && setAnswer({ key, value }));
    return () => {
      isWanted = false;
    };
  }, [key]);
  return answer?.key === key ? answer.value : undefined;
}

/** `page` goes before the game's name. */
export const usePageTitle = (page: string) => useTitle(`${page} · ${t("title")}`);

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
