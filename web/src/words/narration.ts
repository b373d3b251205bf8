import type { Character, ClaimInfo, PaidScene, PlayerInfo, Scene, Spot } from "../protocol";
import type { Key } from "./language";
import { parseMove } from "./move";
import { coins, list, named, sentences, t, type Words, words } from "./phrase";

export const characterName = (character: Character) => t(`character.${character}`);
export const spotName = (spot: string) => t(`spot.${spot as Spot}`);

/** Puts a game into sentences. `reader` is the seat to call "you", if there is one. */
export class Narrator {
  constructor(
    private players: Pick<PlayerInfo, "name" | "spot">[],
    private reader: number | null,
  ) {}

  name = (seat: number): Words => named(this.players[seat]?.name ?? "");

  seatAt = (spot: string | undefined) => this.players.findIndex((player) => player.spot === spot);

  /** A player as the object of a sentence. */
  whom = (seat: number): Words => (seat === this.reader ? words("you.object") : this.name(seat));

  /** A sentence whose subject is `seat`. */
  about(seat: number, key: Key, values: Parameters<typeof words>[1] = {}): Words {
    const isReader = seat === this.reader;
    return words(key, { who: isReader ? words("you.subject") : this.name(seat), ...values }, isReader);
  }

  /** `actor` is the sentence's subject, if it has one, who may be spoken to on a shared device. */
  card(spot: string, actor?: number, toActor = actor === this.reader): Words {
    const owner = this.seatAt(spot);
    if (owner === actor) return words("card.own", {}, toActor);
    if (owner < 0) return words("card.unowned", { spot: spotName(spot) });
    return owner === this.reader ? words("card.yours") : words("card.theirs", { name: this.name(owner) });
  }

  /** A claim that may be challenged. */
  move({ seat, move }: Pick<ClaimInfo, "seat" | "move">): Words {
    const { word, spots } = parseMove(move);
    return this.about(seat, `claim.${word as Exclude<Character, "peasant"> | "yes-sir"}`, {
      ...this.targets(move, seat),
      whom: this.whom(this.seatAt(spots[0])),
    });
  }

  /** The blanks that a move of `seat`'s fills in a phrase. */
  targets(move: string, seat: number, toActor?: boolean) {
    const { spots, characters } = parseMove(move);
    const [first = "", second = ""] = spots.map((spot) => this.card(spot, seat, toActor));
    return { whom: this.name(this.seatAt(spots[0])), guess: characters.map(characterName).join(), first, second };
  }

  winners(seats: number[]): Words {
    const [first = 0] = seats;
    if (seats.length < 2) return this.about(first, "scene.won");
    const others = seats.filter((seat) => seat !== this.reader);
    const hasReader = others.length < seats.length;
    // More than two names would not fit. The crowns on the table say who they are.
    const names =
      seats.length > 2 ? [words("scene.winners", { count: others.length }, hasReader)] : others.map(this.name);
    return words("scene.shared", { names: list(hasReader ? [words("you.subject"), ...names] : names) }, hasReader);
  }

  scene(scene: Scene): Words {
    if (scene.type === "ended") return this.winners(scene.winners);
    const { seat } = scene;
    switch (scene.type) {
      case "dealt":
      case "called":
        return this.about(seat, `scene.${scene.type}`);
      case "turn":
        return words("scene.turn", { name: this.name(seat) }, seat === this.reader);
      case "looked":
        return sentences(
          this.about(seat, `scene.looked.${scene.occasion}`, { card: this.card(scene.spot) }),
          scene.card && words("scene.saw", { character: characterName(scene.card) }),
        );
      case "rotated":
        return this.about(seat, `scene.rotated.${scene.direction}`);
      case "claimed":
        return this.move(scene);
      case "challenged":
        return this.about(seat, "scene.challenged", { whom: this.whom(scene.claimant) });
      case "judged":
        return this.about(seat, `scene.judged.${scene.true}`, { character: characterName(scene.character) });
      case "shuffled": {
        const [first = "", second = ""] = scene.spots;
        return sentences(
          this.about(seat, "scene.shuffled", { first: this.card(first, seat), second: this.card(second, seat) }),
          scene.swapped !== undefined && words(`scene.swapped.${scene.swapped}`),
        );
      }
      case "guessed":
        return this.about(scene.victim, `scene.guessed.${scene.hit}`, { character: characterName(scene.guess) });
      case "shown":
        return this.about(seat, `scene.shown.${scene.card === "peasant"}`, { character: characterName(scene.card) });
      case "named": {
        const others = [...this.players.keys()].filter((other) => other !== seat);
        const names = scene.characters.map((character, place) =>
          words("scene.name", { whom: this.whom(others[place] ?? 0), character: characterName(character) }),
        );
        return sentences(this.about(seat, "scene.named", { names: list(names) }), words(`scene.named.${scene.right}`));
      }
      case "paid":
        return this.payment(scene);
    }
  }

  private payment({ seat, reason, payments }: PaidScene): Words {
    const total = payments.reduce((sum, payment) => sum + payment.coins, 0);
    const payers = [...new Set(payments.map((payment) => payment.payer))];
    const from = list(payers.map((payer) => (payer === null ? words("treasury.object") : this.whom(payer))));
    return this.about(seat, `paid.${reason}`, { coins: coins(total), from });
  }
}
