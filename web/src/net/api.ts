import { keepToken } from "../device/storage";
import type { ErrorCode, NewTable } from "../protocol";
import { t } from "../words/phrase";

export class Refused extends Error {
  constructor(readonly code: ErrorCode | "offline") {
    super(code);
  }
}

async function post<T>(path: string, body: object): Promise<T> {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response?.ok || !reply) throw new Refused(reply?.code ?? "offline");
  return reply;
}

export const botNames = () => t("bots.names").split(" ");

/** Returns the new table's code. */
export async function createTable(table: NewTable): Promise<string> {
  const { code, token } = await post<{ code: string; token: string }>("api/tables", {
    bot_names: botNames(),
    ...table,
  });
  keepToken(code, token);
  return code;
}

export async function joinTable(code: string, name: string): Promise<void> {
  const { token } = await post<{ token: string }>(`api/tables/${code}/players`, { name });
  keepToken(code, token);
}
