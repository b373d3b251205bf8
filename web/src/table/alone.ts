import { useRef } from "preact/hooks";
import { preferences } from "../device/storage";
import type { BotName, NewTable } from "../protocol";
import { type Refused, type Seated, useTransport } from "../transport/transport";
import { botNames, nameFor } from "../words/names";
import { t, words } from "../words/phrase";
import { toast } from "../words/toast";
import { sitDown } from "./seats";
import { firstSettings } from "./settings";

type Request = Omit<NewTable, "name">;

export function against(bots: BotName[]): Request {
  const names: string[] = [];
  for (const bot of bots) names.push(nameFor(bot, names) ?? "");
  return { bots, bot_names: names, start: true, settings: firstSettings.alone() };
}

export const tutorial = (): Request => ({ tutorial: true, bot_names: botNames(), settings: firstSettings.tutorial() });

/** One tap to a game, with no name asked. `onCreated` gets the table's code. */
export function usePlayAlone(): (request: Request, onCreated?: (code: string) => void) => Promise<void> {
  const transport = useTransport();
  const isCreating = useRef(false);
  return async (request, onCreated) => {
    if (isCreating.current) return;
    isCreating.current = true;
    const sit = (seated: Seated) => {
      onCreated?.(seated.code);
      sitDown(seated);
    };
    await transport
      .createTable({ name: preferences.name.value || t("name.default"), ...request })
      .then(sit, ({ code }: Refused) => toast(words(`error.${code}`)));
    isCreating.current = false;
  };
}
