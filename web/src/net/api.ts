import { keepToken } from "../device/storage";
import type { ErrorCode, NewTable, ReviewReply } from "../protocol";
import { t } from "../words/phrase";

export class Refused extends Error {
  /** `detail` is the server's own account, in English. */
  constructor(
    readonly code: ErrorCode | "offline",
    detail = "",
  ) {
    super(detail);
  }
}

async function call<T>(path: string, request?: RequestInit): Promise<T> {
  const response = await fetch(path, request).catch(() => null);
  const reply = response?.status === 204 ? {} : await response?.json().catch(() => null);
  if (!response?.ok || !reply) throw new Refused(reply?.code ?? "offline", reply?.message);
  return reply;
}

const post = <T>(path: string, body: object) =>
  call<T>(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });

const LARGEST_RECORD = 1_000_000;

export const reviewPath = (id: string) => `api/reviews/${encodeURIComponent(id)}`;

export const fetchReview = (id: string) => call<ReviewReply>(reviewPath(id));

export async function reviewRecord(file: File): Promise<ReviewReply> {
  if (file.size > LARGEST_RECORD) throw new Refused("too_large");
  return call("api/reviews", { method: "POST", body: file });
}

export const deleteReview = (id: string, token: string) =>
  call(reviewPath(id), { method: "DELETE", headers: { Authorization: `Bearer ${token}` } });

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

export const newToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(24)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** If the reply is lost, trying again with the same token takes no second seat. */
export async function joinTable(code: string, name: string, token: string): Promise<void> {
  await post(`api/tables/${code}/players`, { name, token });
  keepToken(code, token);
}
