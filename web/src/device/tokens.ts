// What proves that a seat, or a review, is this device's.
import { IS_POCKET, isOnAPhone } from "./pocket";
import { amendTable, tableAt, tables } from "./store";

/** A seat at a table that is on this device needs no secret. */
export const POCKET_TOKEN = "pocket";

export const isOwnTable = (code: string) => IS_POCKET && (!isOnAPhone(code) || !!tableAt(code)?.secretKey);
export const tokenFor = (code: string) => (isOwnTable(code) ? POCKET_TOKEN : (tableAt(code)?.token ?? null));
export const formerToken = (code: string) => tableAt(code)?.formerToken;
export const saveToken = (code: string, token: string) =>
  isOwnTable(code) || amendTable(code, { token, at: Date.now() });
export const forgetToken = (code: string) =>
  isOwnTable(code) || !tableAt(code) || amendTable(code, { token: undefined, formerToken: tableAt(code)?.token });

export const tokenForReview = (id: string) =>
  IS_POCKET ? POCKET_TOKEN : tables.value.find(({ reviews }) => reviews?.[id])?.reviews?.[id];
export const saveReview = (code: string, id: string, token: string) =>
  tokenForReview(id) || amendTable(code, { reviews: { [id]: token } });
