"""A blackjack table in pygame-ce. It holds no rule of its own.

python examples/pygame_table [--rules six_deck_house]
"""
