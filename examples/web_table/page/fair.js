// Checks a shoe against what this page saw of it, with WebCrypto. The manual's page on the shoe
// has the method. Nothing here takes the server's word for anything that the page could note down.

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const SUITS = ["s", "h", "d", "c"];
const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
const SHOES_KEPT = 10;

const bytes = (text) => new TextEncoder().encode(text);
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

function fullShoe({ decks, removed_ranks }) {
  const kept = DECK.filter((card) => !removed_ranks.includes(card.slice(0, -1)));
  return kept.flatMap((card) => Array(decks).fill(card));
}

/**
 * Adds a frame's table to `notes`, a list of plain objects with one for each shoe.
 *
 * A note has a run of cards for each connection, since cards dealt in between are missed. A run
 * has the cards that `lay` on the table when it began, and then the `cards` in the order drawn.
 * A card that is face down is null. The caller fills `mine` with each seed that this browser gave:
 * its `text`, and all the `seeds` that there would be if nobody gave another.
 */
export function witness(notes, table, isNewConnection) {
  if (isNewConnection) notes.forEach((note) => (note.runs.at(-1).isOver = true));
  else table.events.forEach((event) => noteEvent(notes.at(-1), event));
  const shown = [...table.hands.flatMap((hand) => hand.cards), ...table.dealer.cards];
  if (shown.length) compare(notes.findLast(hasBegun)?.runs.at(-1), shown);

  const isNewShoe = notes.at(-1)?.commitment !== table.commitment;
  if (isNewShoe) {
    const { commitment, rules: { decks, removed_ranks, burn_cards } } = table;
    notes.push({ commitment, decks, removed_ranks, burn_cards, mine: [], runs: [] });
    notes.splice(0, notes.length - SHOES_KEPT);
  }
  const note = notes.at(-1);
  if (!hasBegun(note)) note.seeds = table.client_seed_list;
  if (isNewShoe || isNewConnection) {
    const unseen = Object.values(table.unseen).reduce((sum, count) => sum + count);
    const fromStart = !isNewConnection || (!table.turn && unseen === fullShoe(note).length);
    const hole = table.dealer.has_hole_card ? [null] : [];
    const lay = fromStart ? [] : [...shown, ...hole];
    note.runs.push({ fromStart, lay, cards: [], roundStart: -lay.length });
  }
}

export const hasBegun = (note) => note.runs.some((run) => run.lay.length || run.cards.length);

/** The cards on the felt must be those that this round's events dealt. */
function compare(run, shown) {
  if (!run || run.isOver) return;
  const dealt = [...run.lay, ...run.cards].slice(run.lay.length + run.roundStart);
  run.differs ||= !same(dealt.filter(Boolean).sort(), [...shown].sort());
}

function noteEvent(note, event) {
  const run = note.runs.at(-1);
  switch (event.type) {
    case "round_started":
      run.roundStart = run.cards.length;
      break;
    case "card_dealt":
    case "dealer_card_dealt":
      run.cards.push(event.card);
      break;
    case "hole_card_shown": {
      const cards = run.cards.includes(null) ? run.cards : run.lay;
      cards[cards.indexOf(null)] = event.card;
      break;
    }
    case "shoe_refilled":
      run.refilled = true;
      break;
    case "shoe_revealed":
      run.toEnd = true;
  }
}

/** Each finding about a revealed shoe, as `{ ok, text }`. An `ok` of null is only a caution. */
export async function check(note, shoe) {
  const digest = await crypto.subtle.digest("SHA-256", bytes(shoe.server_seed));
  const hex = [...new Uint8Array(digest)].map((n) => n.toString(16).padStart(2, "0")).join("");
  const count = shoe.cards.length;
  const sawAll = note.runs.some((run) => run.fromStart && run.toEnd);
  const mine = note.mine.filter(({ text }) => note.seeds.includes(text));
  const isAsRuled = same(fullShoe(shoe), fullShoe(note));
  const caution = (applies, text) => (applies ? [{ ok: null, text }] : []);
  const finding = (ok, yes, no) => ({ ok, text: ok ? yes : no });
  return [
    finding(
      hex === note.commitment,
      "The server's seed fits the seal that you were shown.",
      "The server's seed does not fit the seal that you were shown.",
    ),
    finding(
      same(shoe.client_seeds, note.seeds),
      "The players' seeds are those that you were shown.",
      "The players' seeds are not those that you were shown.",
    ),
    finding(
      isAsRuled && same(await draw(note, shoe), shoe.cards),
      `Those seeds give exactly the ${count} cards revealed.`,
      isAsRuled
        ? "Those seeds do not give the cards revealed."
        : "The decks are not those of the rules that you were shown.",
    ),
    finding(
      note.runs.every((run) => !run.differs && isAmong(run, shoe, note.burn_cards ?? 0)),
      sawAll ? "They are the cards that you saw, in order." : "They include every card that you saw.",
      "They are not the cards that you saw.",
    ),
    ...caution(!sawAll, "This page was not connected for the whole shoe."),
    ...caution(!mine.length, "No seed from this browser went into the shoe."),
    // A seed that is replaced keeps its place in the list, so being last there proves nothing.
    ...caution(
      mine.length && !mine.some(({ seeds }) => same(seeds, note.seeds)),
      "Another seed was given or changed after yours. A friend of the host could pick a shoe that way.",
    ),
  ];
}

/** The cards that the seeds give, from the decks that the table said it had. */
async function draw(note, shoe) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes(shoe.server_seed), hmac, false, ["sign"]);
  const drawn = [];
  let left = fullShoe(note);
  let discards = shoe.refill;
  while (drawn.length < shoe.cards.length) {
    if (!left.length) {
      left = discards ? drawn.slice(0, discards) : fullShoe(note);
      left.sort((a, b) => DECK.indexOf(a) - DECK.indexOf(b));
      discards = 0;
    }
    const message = bytes(`${shoe.client_seeds.join(",")}:${drawn.length}`);
    const word = new DataView(await crypto.subtle.sign("HMAC", key, message)).getBigUint64(0);
    drawn.push(...left.splice(Number(word % BigInt(left.length)), 1));
  }
  return drawn;
}

/** Whether a run is somewhere in the revealed cards, and at either end if it was seen to be. */
function isAmong(run, { cards, refill }, burned) {
  const last = cards.length - run.cards.length;
  for (let at = burned + run.lay.length; at <= last; at++) {
    const earlier = cards.slice(at - run.lay.length, at);
    const take = (card) => earlier.includes(card) && earlier.splice(earlier.indexOf(card), 1);
    if (
      (!run.fromStart || at === burned) &&
      (!run.toEnd || at === last) &&
      // What goes back into an empty shoe is every card from before that round.
      (!run.refilled || refill === at + run.roundStart) &&
      run.cards.every((card, n) => card === null || card === cards[at + n]) &&
      run.lay.every((card) => card === null || take(card))
    ) return true;
  }
  return false;
}
