// The pocket app's transport. It sends each request to this device's own Python, or to the phone that hosts the table.
import { renderSVG } from "uqr";
import { route } from "../device/route";
import { stored } from "../device/storage";
import { amendTable, tableAt } from "../device/store";
import { isOwnTable } from "../device/tokens";
import { errorOf } from "../protocol";
import { ask, type FinishedCopy, GuestConnection, type Request } from "../relay/guest";
import { type Invitation, readInvitation } from "../relay/invitation";
import { keepGame } from "../table/finished";
import { type Connection, type Receiver, Refused, type Transport } from "../transport/transport";
import { linkTo, RELAYS } from "./relays";
import { ownTransport, supervisor } from "./transport";

/** After this, a host is not asked again for the games of a table that nobody has opened. */
const ASKING_MS = 3 * 24 * 3600_000;
const CLOSED_TABLES_KEPT = 20;

/** Nobody answers for a closed table, which would otherwise look like one whose host is away. */
const closedTables = stored<string[]>("closed-tables", []);

/** From the address if that leads to this table, and else as it was kept. */
function invitationTo(code: string): Invitation | undefined {
  const found = [location.hash.slice(1), tableAt(code)?.invitation ?? ""].map(readInvitation);
  return found.find((invitation) => invitation?.code === code) ?? undefined;
}

function askHost<R extends Request>(code: string, request: R, signal?: AbortSignal) {
  const invitation = invitationTo(code);
  return invitation ? ask(RELAYS, invitation, request, signal) : Promise.reject(new Refused("bad_link"));
}

function refusing(receive: Receiver, code: "bad_link" | "closed"): Connection {
  queueMicrotask(() => receive(errorOf(code), true));
  return { online: { value: true }, send: () => false, close() {} };
}

export const siteTransport: Transport = {
  ...ownTransport,
  connect(code, token, receive) {
    const invitation = invitationTo(code);
    if (invitation) {
      if (tableAt(code)?.invitation !== invitation.fragment)
        void amendTable(code, { invitation: invitation.fragment, at: tableAt(code)?.at ?? 0 });
      // People copy the address bar, and a messenger's browser hands it on to the real one.
      history.replaceState(history.state, "", `${location.search}#${invitation.fragment}`);
    }
    if (isOwnTable(code) && (token || !invitation)) return ownTransport.connect(code, token, receive);
    if (!invitation) return refusing(receive, "bad_link");
    if (closedTables.value.includes(code)) return refusing(receive, "closed");
    const hear: Receiver = (message, isFirst) => {
      if (message.type === "error" && message.code === "closed")
        closedTables.value = [code, ...closedTables.value].slice(0, CLOSED_TABLES_KEPT);
      receive(message, isFirst);
    };
    const keep = ({ played, record }: FinishedCopy) => void keepGame(code, played, record);
    return new GuestConnection(RELAYS, invitation, linkTo(invitation), token, hear, keep);
  },
  async joinTable(code, player) {
    const left = new AbortController();
    const stop = route.subscribe((query) => query.get("table") !== code && left.abort());
    await askHost(code, { type: "join", player }, left.signal).finally(stop);
  },
  async playedGames(code, token) {
    const isWorthAsking = !isOwnTable(code) && Date.now() < (tableAt(code)?.at ?? 0) + ASKING_MS;
    return isWorthAsking ? askHost(code, { type: "games", token }) : [];
  },
  fetchRecord: (code, id) => askHost(code, { type: "record", id }),
  async fetchReview(id) {
    const code = route.peek().get("table") ?? "";
    const isHostsToGive = !isOwnTable(code) && invitationTo(code);
    const own = () => ownTransport.fetchReview(id);
    if (!isHostsToGive) return own();
    const hosts = async () => ({ ...(await askHost(code, { type: "review", id })), link: null, days: 0 });
    return supervisor.isReady ? own().catch(hosts) : hosts().catch(own);
  },
  async fetchAwards(id) {
    const code = route.peek().get("table") ?? "";
    return isOwnTable(code)
      ? (await ownTransport.fetchReview(id)).review.awards
      : askHost(code, { type: "awards", id });
  },
  invitations: async () => [],
  qrCodeUrl: async (_code, link) =>
    `data:image/svg+xml,${encodeURIComponent(renderSVG(link, { border: 3, blackColor: "#0f1b3d", whiteColor: "#fffaf0" }))}`,
};
