import { useSignal } from "@preact/signals";
import { Button } from "../parts/Button";
import { Select } from "../parts/Fields";
import { Icon, IconButton } from "../parts/Icon";
import { LEVELS, type PlayerInfo } from "../protocol";
import { useSitting } from "../sitting/sitting";
import type { Key } from "../words/language";
import { named, Say, t, words } from "../words/phrase";
import "./players.css";

/** Everyone at the table, with the host's controls. */
export function Players() {
  const { players, waiting } = useSitting().state;
  return (
    <ol class="players">
      {players.map((player, seat) => (
        <Row key={player.id} player={player} seat={seat} />
      ))}
      {waiting.map((player) => (
        <Row key={player.id} player={player} seat={null} />
      ))}
    </ol>
  );
}

function Row({ player, seat }: { player: PlayerInfo; seat: number | null }) {
  const sitting = useSitting();
  const { state, isHost } = sitting;
  const confirming = useSignal(false);
  const { id, bot } = player;
  const name = { name: named(player.name) };
  const inLobby = state.status === "lobby";
  const isHere = id === state.me || (seat !== null && state.seats.includes(seat));
  const canRemove = isHost && id !== state.me && !player.left && (inLobby || !bot);
  const tags: (Key | false | null)[] = [
    isHere && (state.seats.length > 1 ? "tag.here" : "tag.you"),
    id === state.host && "tag.host",
    bot && (isHost && inLobby ? "tag.bot" : `tag.bot.${bot}`),
    seat === null && "tag.waiting",
    player.left ? "tag.left" : player.stand_in ? "tag.stand_in" : !player.present && "tag.away",
  ];
  const notes = [
    ...tags.flatMap((tag) => (tag ? [t(tag)] : [])),
    ...(player.wins ? [t("tag.wins", { count: player.wins })] : []),
  ];

  function remove() {
    // Taking a person out of a game cannot be undone by them, so it takes a second tap.
    if (bot || isHere || confirming.value) sitting.send({ type: "remove", player: id });
    confirming.value = !bot && !confirming.value;
  }

  return (
    <li>
      <span class="avatar">
        <Icon name={bot ? "bot" : player.present ? "person" : "away"} />
      </span>
      <span class="who">
        <bdi>{player.name}</bdi>
        <small>{notes.join(" · ")}</small>
      </span>
      {isHost && inLobby && bot && (
        <Select
          label={t("players.level", name)}
          value={bot}
          options={LEVELS.map((level) => [level, t(`level.${level}`)])}
          onChange={(level) => sitting.send({ type: "set_level", player: id, level })}
        />
      )}
      {isHost && !bot && !isHere && !player.left && (
        <IconButton
          name="crown"
          label={t("players.hand_over", name)}
          onClick={() => sitting.send({ type: "hand_over", player: id })}
        />
      )}
      {isHost && inLobby && seat !== null && (
        <IconButton
          name="up"
          label={t("players.up", name)}
          onClick={() => sitting.send({ type: "arrange", player: id, seat: (seat || state.players.length) - 1 })}
        />
      )}
      {canRemove ? (
        <IconButton name="close" label={t("players.remove", name)} onClick={remove} />
      ) : (
        isHost && <span class="gap" />
      )}
      {canRemove && confirming.value && (
        <Button kind="red" onClick={remove}>
          <Say text={words("players.remove.confirm", name)} />
        </Button>
      )}
      {isHost && seat === null && <SeatOffers newcomer={player} />}
    </li>
  );
}

/** The seats of people who are gone, which a late arrival could take over. */
function SeatOffers({ newcomer }: { newcomer: PlayerInfo }) {
  const sitting = useSitting();
  const vacant = sitting.state.players.filter((player) => !player.bot && (!player.present || player.stand_in));
  return (
    <>
      {vacant.map((player) => (
        <Button key={player.id} onClick={() => sitting.send({ type: "give_seat", player: player.id, to: newcomer.id })}>
          <Say text={words("players.give_seat", { name: named(player.name), to: named(newcomer.name) })} />
        </Button>
      ))}
    </>
  );
}
