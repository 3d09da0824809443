"""The terminal game."""

import io
import sys
from argparse import Namespace
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import blackjack_rules as bj
from blackjack_rules import Action, Bet, history

from .._spec.moves import Play
from .._text.messages import Argument, Language, read_language, text, text_in
from . import prompts, screen
from .advice import hint
from .options import Commands, add_command, add_language, add_rules, file_errors, rules_of


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "play", play, "play in the terminal")
    add_rules(parser)
    add_language(parser)
    parser.add_argument("--seed", help="any text; the same seed deals the same cards")
    parser.add_argument("--bankroll", default="100", help="what you start with (default: 100)")
    parser.add_argument("--log", type=Path, metavar="FILE", help="append each round, for review")


def play(options: Namespace) -> None:
    rules, language = rules_of(options), read_language(options.language)
    state = bj.new_game(rules, bankroll=options.bankroll, seed=options.seed)
    sys.stdin = sys.stdin or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):  # A stray byte is then only an unknown word.
        sys.stdin.reconfigure(errors="replace")
    if options.log == Path("-"):
        raise bj.InvalidInputError("--log needs a file's name, since the game is on the screen.")
    if options.log:
        _append(options.log, "")  # A bad path is better known before a round is played.
    dealer = Console(language, options.log)
    dealer.tell(*prompts.welcome(rules), *prompts.instructions(rules))
    with suppress(EOFError, KeyboardInterrupt):
        while bj.legal_actions(state) or bj.legal_bets(state):
            line = input(dealer.prompt(state)).strip()
            if dealer.hears(line, text_in("typed", "quit, q, exit")):
                break
            state = dealer.answer(state, line)
        else:
            print("\n" + language.say(text("You cannot cover the minimum bet.")), end="")
    if state.bets:
        state = bj.step(state, Action.CLEAR_BETS)
    print()
    if state.turn:
        dealer.tell(
            text("You walk away with {amount}, and leave a round unfinished.", amount=state.balance)
        )
    else:
        dealer.tell(text("You walk away with {amount}.", amount=state.balance))


class Console(NamedTuple):
    """Talks to the player in one language."""

    language: Language
    log: Path | None

    def tell(self, *lines: Argument) -> None:
        for line in lines:
            print(self.language.say(line))

    def hears(self, line: str, words: Argument) -> bool:
        spellings = f"{words},{self.language.say(words)}".casefold().split(",")
        return line.casefold() in map(str.strip, spellings)

    def prompt(self, state: bj.State) -> str:
        if state.turn or state.bets:
            return self.language.say(prompts.question(state)) + " "
        usual = _usual_bet(state)
        amounts = [usual.amount] if isinstance(usual, Bet) else _last_amounts(state)
        default = " + ".join(map(self.language.say, amounts))
        asked = text("Balance {balance}. Bet [{usual}]:", balance=state.balance, usual=default)
        return f"\n{self.language.say(asked)} "

    def answer(self, state: bj.State, line: str) -> bj.State:
        try:
            if self.hears(line, text_in("typed", "help")):
                self.tell(*prompts.instructions(state.rules))
            elif self.hears(line, text_in("typed", "hint, ?")):
                print(hint(bj.view(state), self.language))
            else:
                for move in self._moves(state, line):
                    state = bj.step(state, move)
                    if state.hands:
                        told = screen.narration(state, self.language)
                        print(*told, *screen.table_lines(state, self.language), sep="\n")
                    if self.log and state.phase is bj.Phase.SETTLED:
                        _append(self.log, history.dumps(history.record(state)) + "\n")
        except (bj.BlackjackError, ModuleNotFoundError) as error:
            tag = self.language.tag
            message = bj.say(error, tag) if isinstance(error, bj.BlackjackError) else str(error)
            self.tell(message[0].upper() + message[1:])
        return state

    def _moves(self, state: bj.State, line: str) -> list[Play]:
        if not line and state.turn:
            return []
        if not line:
            return [Action.DEAL] if state.bets else [_usual_bet(state), Action.DEAL]
        try:
            move = bj.read_command(line, state, language=self.language.tag)
        except bj.InvalidInputError as error:
            self.tell(str(error))
            if state.turn:
                self.tell(text('Type one of the moves shown, or "help".'))
            else:
                self.tell(text('Type an amount to bet, or "help".'))
            return []
        is_bare = isinstance(move, Bet) and move == Bet(move.amount) and not line[0].isalpha()
        return [move, Action.DEAL] if is_bare else [move]


def _append(log: Path, line: str) -> None:
    with file_errors("write", log), open(log, "ab+") as file:
        file.seek(max(file.tell() - 1, 0))
        is_unfinished = file.read(1) not in (b"", b"\n")  # As a crash or an editor may leave it.
        file.write(b"\n" * is_unfinished + line.encode())


def _usual_bet(state: bj.State) -> Action | Bet:
    if Action.REBET in bj.legal_actions(state):
        return Action.REBET
    chip = Bet(state.rules.default_chip)
    return Bet(state.rules.min_bet) if bj.why_not(state, chip) else chip


def _last_amounts(state: bj.State) -> list[Decimal]:
    again = bj.step(state, Action.REBET)
    return [*(bet.amount for bet in again.bets), *(bet.amount for bet in again.side_bets)]
