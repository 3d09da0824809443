"""Clicks and keys become steps, and each step's events are played back one at a time."""

from collections import deque

import pygame
from pygame import Rect, Vector2

import blackjack_rules as bj
from blackjack_rules import events

from .layout import RULES_BUTTON, Layout

SECONDS_A_CARD = 0.22
FOR_LESS = {bj.Action.DOUBLE: bj.Double, bj.Action.INSURE: bj.Insure}
KEYS = {
    "hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "u", "insure": "i",
    "even_money": "e", "switch": "w", "decline": "n", "deal": "space", "rebet": "r",
    "clear_bets": "c",
}  # fmt: skip

Choice = bj.Action | bj.Double | bj.Insure


class Game:
    def __init__(self, state: bj.State) -> None:
        self.state = state
        self.rules = state.rules
        self.layout = Layout(state.rules)
        self.chip = state.rules.default_chip
        self.message = ""
        self.rules_scroll: int | None = None  # The top line of the rule sheet, while it is open.
        # The state jumps to the next decision at once. These follow it, an event at a time.
        self.queue: deque[events.Event] = deque()
        self.hands: list[bj.Hand] = []
        self.dealer: list[bj.Card | None] = []
        self.side_results: dict[tuple[int, str], events.SideBetSettled] = {}
        self.balance = state.balance
        self.flying: int | str | None = None  # Whose last card is in the air: a hand's id.
        self.flight = 0.0  # How much of its way is left.

    def update(self, seconds: float) -> bool:
        """Take input and animate. Returns false when the window is closed."""
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return False
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                self.click(Vector2(event.pos))
            if event.type == pygame.KEYDOWN and self.rules_scroll is None:
                self.press(pygame.key.name(event.key))
            if event.type == pygame.MOUSEWHEEL and self.rules_scroll is not None:
                self.rules_scroll = max(self.rules_scroll - 3 * event.y, 0)
        self.flight = max(self.flight - seconds / SECONDS_A_CARD, 0)
        while self.queue and not self.flight:
            self.play_back(self.queue.popleft())
        return True

    @property
    def is_busy(self) -> bool:
        return bool(self.queue or self.flight)

    def buttons(self) -> dict[Choice, Rect]:
        """The legal actions, and those that the table would take for only the chosen chip."""
        choices: list[Choice] = []
        for action in () if self.is_busy else bj.legal_actions(self.state):
            choices.append(action)
            if action in FOR_LESS and self.chip < bj.cost(self.state, action):
                less = FOR_LESS[action](self.chip)
                choices += [] if bj.why_not(self.state, less) else [less]
        return {choice: self.layout.button(index) for index, choice in enumerate(choices)}

    def label(self, choice: Choice) -> str:
        if isinstance(choice, bj.Action):
            return bj.say(choice, table=self.state)
        return str(choice).capitalize()

    def click(self, at: Vector2) -> None:
        if self.rules_scroll is not None or RULES_BUTTON.collidepoint(at):
            self.rules_scroll = 0 if self.rules_scroll is None else None
            return
        layout = self.layout
        for choice, box in self.buttons().items():
            if box.collidepoint(at):
                self.act(choice)
        for index, chip in enumerate(self.rules.chips):
            if at.distance_to(layout.chip_at(index)) < 30:
                self.chip = chip
        for spot in () if self.is_busy else range(self.rules.spots):
            if at.distance_to(layout.spot_at(spot)) < layout.spot_radius:
                self.act(bj.Bet(self.chip, spot=spot))
            for name, centre in layout.sides_at(spot).items():
                if at.distance_to(centre) < layout.side_radius:
                    self.act(bj.Bet(self.chip, spot=spot, side=name))

    def press(self, key: str) -> None:
        for choice in self.buttons():
            if KEYS.get(choice) == key:
                self.act(choice)

    def act(self, move: Choice | bj.Bet) -> None:
        refusal = bj.why_not(self.state, move)
        self.message = refusal.message if refusal else ""
        if not refusal:
            self.state = bj.step(self.state, move)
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
                self.hands, self.dealer, self.side_results = [], [], {}
            case events.CardDealt():
                self.flying, self.flight = event.hand.id, 1
            case events.HandSplit():
                self.hands.insert(index + 1, event.new_hand)
            case events.HandsSwitched():
                self.hands[index + 1] = event.partner
            case events.DealerCardDealt():
                self.dealer.append(event.card)
                self.flying, self.flight = "dealer", 1
            case events.HoleCardShown():
                self.dealer[self.dealer.index(None)] = event.card
                self.flying, self.flight = None, 1
            case events.SideBetSettled():
                self.side_results[event.spot, event.name] = event
            case events.DealerChecked() | events.ShoeRefilled():
                self.message = bj.say(event)
            case events.RoundSettled():
                profit = sum(hand.profit for hand in self.hands)
                profit += sum(side.net for side in self.side_results.values())
                verb = "win" if profit > 0 else "lose"
                self.message = f"You {verb} {abs(profit)}" if profit else "You break even"
