"""Check a deal from its seed, or a provably fair shoe from its reveal, with no part of the engine.

python examples/check_deal.py SEED DECKS [SHUFFLE]
python examples/check_deal.py --reveal shoe.json --commitment HEX --seed YOURS --decks 6
"""

import argparse
import hmac
import json
import sys
from collections.abc import Sequence
from hashlib import blake2b, sha256
from pathlib import Path

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def deal(seed: str, decks: int, shuffle: int = 0) -> list[str]:
    """Every card of a shoe, in the order that it would be dealt."""
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    left = [rank + suit for rank in ranks for suit in "shdc" for _ in range(decks)]
    key = blake2b(seed.encode(), digest_size=32).digest() + shuffle.to_bytes(8, "little")
    cards = []
    for draw in range(len(left)):
        block = blake2b((draw // 8).to_bytes(8, "little"), key=key).digest()
        start = 8 * (draw % 8)
        word = int.from_bytes(block[start : start + 8], "little")
        cards.append(left.pop(word % len(left)))
    return cards


def check_reveal(
    shoe: dict, commitment: str, seed: str, decks: int, removed: Sequence[str] = (), burned: int = 0
) -> list[str]:
    """The cards that a fair shoe dealt. Raises ``ValueError`` if the reveal does not hold.

    All but ``shoe`` must be what the table showed you. A host that could name the decks afterwards
    could make its seeds give other cards.
    """
    key = shoe["server_seed"].encode()
    if sha256(key).hexdigest() != commitment:
        raise ValueError("The server seed does not fit the commitment.")
    if seed not in shoe["client_seeds"]:
        raise ValueError("Your seed is not among the client seeds.")
    if (shoe["decks"], set(shoe["removed_ranks"])) != (decks, set(removed)):
        raise ValueError("The decks are not those that you named.")

    deck = [rank + suit for rank in RANKS if rank not in removed for suit in "shdc"]
    left, discards = [], sorted(shoe["cards"][: shoe["refill"]], key=deck.index)
    for draw, card in enumerate(shoe["cards"]):
        if draw and discards and not left:
            left, discards = discards, []
        left = left or sorted(deck * decks, key=deck.index)
        digest = hmac.digest(key, f"{','.join(shoe['client_seeds'])}:{draw}".encode(), "sha256")
        if left.pop(int.from_bytes(digest[:8], "big") % len(left)) != card:
            raise ValueError(f"The seeds do not give card {draw + 1}, {card}.")
    return shoe["cards"][burned:]


def main() -> None:
    if not any(argument.startswith(("--reveal", "--help")) for argument in sys.argv):
        if len(sys.argv) not in (3, 4):
            sys.exit(__doc__)
        print(*deal(sys.argv[1], *map(int, sys.argv[2:])))
        return
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--reveal", type=Path, required=True, help="the shoe's JSON")
    parser.add_argument("--commitment", required=True, help="as shown before you gave your seed")
    parser.add_argument("--seed", required=True, help="the seed that you gave")
    parser.add_argument("--decks", type=int, required=True, help="as the rules say")
    parser.add_argument("--removed", nargs="+", default=[], choices=RANKS, help="ranks taken out")
    parser.add_argument(
        "--burned", type=int, choices=range(6), default=0, help="cards that the rules burn"
    )
    options = vars(parser.parse_args())
    try:
        print(*check_reveal(json.loads(options.pop("reveal").read_bytes()), **options))
    except (OSError, ValueError) as error:
        sys.exit(f"Not verified: {error}")
    except (AttributeError, KeyError, TypeError):
        sys.exit("Not verified: that file is not the reveal of a shoe.")


if __name__ == "__main__":
    main()
