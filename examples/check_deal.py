"""Check a deal from its seed, with no part of the engine.

python examples/check_deal.py SEED DECKS [SHUFFLE]
"""

import sys
from hashlib import blake2b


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


if __name__ == "__main__":
    print(*deal(sys.argv[1], *map(int, sys.argv[2:])))
