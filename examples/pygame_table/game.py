"""Clicks become steps, and each step's events are played back one at a time."""

from collections import deque

import pygame
from pygame import Rect, Surface, Vector2, draw

import blackjack_rules as bj
from blackjack_rules import events

from . import paint

SIZE = WIDTH, HEIGHT = 1240, 720
SHOE, DEALER = Vector2(WIDTH - 90, 85), Vector2(WIDTH / 2 - 35, 85)
SECONDS_A_CARD = 0.22


class Game:
    def __init__(self, state: bj.State) -> None:
        self.state = state
        self.rules = state.rules
        self.chip = state.rules.default_chip
        self.message = ""
        # The state jumps to the next decision at once. These follow it, an event at a time.
        self.queue: deque[events.Event] = deque()
        self.hands: list[bj.Hand] = []
        self.dealer: list[bj.Card | None] = []
        self.balance = state.balance
        self.flying: int | str | None = None  # Whose last card is in the air: a hand's id.
        self.flight = 0.0  # How much of its way is left.

    def frame(self, screen: Surface, seconds: float) -> bool:
        """Take input, animate and draw. Returns false when the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.click(Vector2(event.pos))
        self.flight = max(self.flight - seconds / SECONDS_A_CARD, 0)
        while self.queue and not self.flight:
            self.play_back(self.queue.popleft())
        self.draw(screen)
        return True

    @property
    def is_busy(self) -> bool:
        return bool(self.queue or self.flight)

    def spot_at(self, spot: int) -> Vector2:
        x = WIDTH * (spot + 0.5) / self.rules.spots
        return Vector2(x, 550 - 60 * (2 * x / WIDTH - 1) ** 2)

    def chip_at(self, index: int) -> Vector2:
        return Vector2(50 + min(64, 460 / len(self.rules.chips)) * index, 675)

    def buttons(self) -> dict[bj.Action, Rect]:
        actions = () if self.is_busy else bj.legal_actions(self.state)
        return {action: Rect(520 + 116 * i, 652, 108, 46) for i, action in enumerate(actions)}

    def click(self, at: Vector2) -> None:
        for index, chip in enumerate(self.rules.chips):
            if at.distance_to(self.chip_at(index)) < 30:
                self.chip = chip
        for spot in range(self.rules.spots):
            if at.distance_to(self.spot_at(spot)) < 42 and not self.is_busy:
                self.act(bj.Bet(self.chip, spot=spot))
        for action, box in self.buttons().items():
            if box.collidepoint(at):
                self.act(action)

    def act(self, action: bj.Action | bj.Bet) -> None:
        refusal = bj.why_not(self.state, action)
        self.message = refusal.message if refusal else ""
        if not refusal:
            self.state = bj.step(self.state, action)
            self.queue += self.state.events

    def play_back(self, event: events.Event) -> None:
        if isinstance(event, events.MoneyEvent):
            self.balance = event.balance
        if hand := getattr(event, "hand", None):
            ids = [shown.id for shown in self.hands]
            index = ids.index(hand.id) if hand.id in ids else len(ids)
            self.hands[index : index + 1] = [hand]
        match event:
            case events.BetPlaced():
                self.hands, self.dealer = [], []
            case events.CardDealt():
                self.flying, self.flight = event.hand.id, 1
            case events.HandSplit():
                self.hands.insert(index + 1, event.new_hand)
            case events.DealerCardDealt():
                self.dealer.append(event.card)
                self.flying, self.flight = "dealer", 1
            case events.HoleCardShown():
                self.dealer[self.dealer.index(None)] = event.card
                self.flying, self.flight = None, 1
            case events.DealerChecked() | events.ShoeRefilled():
                self.message = str(event)
            case events.RoundSettled():
                profit = sum(hand.profit for hand in self.hands)
                verb = "win" if profit > 0 else "lose"
                self.message = f"You {verb} {abs(profit)}" if profit else "You break even"

    def draw(self, screen: Surface) -> None:
        screen.fill(paint.FELT)
        odds = self.rules.blackjack_payout
        motto = f"BLACKJACK PAYS {odds.numerator} TO {odds.denominator}"
        paint.text(screen, motto, Vector2(WIDTH / 2, 215), 34, paint.LINE)
        paint.text(screen, self.message, Vector2(WIDTH / 2, 180), 30, paint.GOLD)
        paint.card(screen, None, SHOE)
        for spot in range(self.rules.spots):
            draw.aacircle(screen, paint.LINE, self.spot_at(spot), 40, 3)
        for bet in self.state.bets:
            paint.chip(screen, bet.amount, self.spot_at(bet.spot))
        for hand in self.hands:
            self.draw_hand(screen, hand)
        self.draw_cards(screen, "dealer", self.dealer, DEALER, Vector2(70, 0))
        if self.dealer and not self.is_busy:
            paint.badge(screen, score(self.state.dealer), DEALER - Vector2(90, 0))
        self.draw_rail(screen)

    def draw_hand(self, screen: Surface, hand: bj.Hand) -> None:
        row = [other.id for other in self.hands if other.spot == hand.spot]
        gap = min(124, WIDTH / self.rules.spots / len(row))
        at = self.spot_at(hand.spot) + Vector2(gap * (row.index(hand.id) - (len(row) - 1) / 2), 0)
        paint.chip(screen, hand.opening_bet, at)
        if hand.is_doubled:
            paint.chip(screen, hand.opening_bet, at + Vector2(36, 8))
        self.draw_cards(screen, hand.id, [*hand.cards], at + Vector2(-20, -122), Vector2(24, -26))
        paint.badge(screen, score(hand), at + Vector2(0, -58))
        if hand.outcome:
            result = f"{hand.profit:+}" if hand.profit else "Push" if not hand.net else "0"
            paint.badge(
                screen, result, at + Vector2(0, 56), paint.GOLD if hand.net > 0 else "white"
            )
        elif hand.insurance:
            paint.badge(screen, f"Insured {hand.insurance}", at + Vector2(0, 56))
        if self.state.turn and hand.id == self.state.hand.id and not self.is_busy:
            tip = at + Vector2(0, -152 - 26 * len(hand.cards))
            draw.polygon(screen, paint.GOLD, [tip, tip + Vector2(-14, -22), tip + Vector2(14, -22)])

    def draw_cards(
        self, screen: Surface, owner: object, cards: list[bj.Card | None], at: Vector2, gap: Vector2
    ) -> None:
        for index, card in enumerate(cards):
            in_air = owner == self.flying and index == len(cards) - 1
            paint.card(screen, card, (at + gap * index).lerp(SHOE, in_air * self.flight**2))

    def draw_rail(self, screen: Surface) -> None:
        draw.rect(screen, paint.RAIL, Rect(0, 630, WIDTH, 90))
        for index, chip in enumerate(self.rules.chips):
            if chip == self.chip:
                draw.aacircle(screen, paint.GOLD, self.chip_at(index), 32)
            paint.chip(screen, chip, self.chip_at(index))
        for action, box in self.buttons().items():
            draw.rect(screen, paint.GOLD, box, border_radius=8)
            paint.text(
                screen, action.replace("_", " ").capitalize(), Vector2(box.center), 24, "black"
            )
        paint.text(screen, f"Balance {self.balance}", Vector2(WIDTH - 75, 675), 24)


def score(hand: bj.Hand | bj.Dealer) -> str:
    if hand.is_blackjack:
        return "Blackjack"
    return f"Bust {hand.total}" if hand.is_bust else str(hand.total)
