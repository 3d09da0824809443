"""The command that prints a strategy chart. It imports the analysis extra only when it runs."""

import sys
from argparse import Namespace

from .._text.messages import read_language
from .options import Commands, add_command, add_rules, rules_of
from .pages import add_page_options, format_of, print_or_check


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "strategy", strategy, "print the basic strategy chart")
    parser.epilog = "With --output chart.csv, the chart is ready to edit and to give to --chart."
    parser.add_argument(
        "--chart",
        metavar="FILE",
        help="list where your chart, in CSV, differs from basic strategy, and what that costs",
    )
    add_page_options(parser)
    add_rules(parser)


def strategy(options: Namespace) -> int:
    from blackjack_rules import analysis

    from .._charts.costs import differences_page
    from .._charts.pages import as_rich
    from .._pages.document import read_format
    from .._pages.writers import write

    rules, language = rules_of(options), read_language(options.language)
    if options.chart is not None:
        page = differences_page(analysis.load_chart(options.chart, rules), language)
        return print_or_check(write(page, read_format(format_of(options))), options)
    chart = analysis.basic_strategy(rules)
    if options.format or options.check or options.output or not sys.stdout.isatty():
        text = chart.render(format=format_of(options), language=options.language)
        return print_or_check(text, options)
    import rich

    rich.print(as_rich(chart._document(language)))
    return 0
