import gettext
import pickle
import re
from decimal import Decimal
from fractions import Fraction

import pytest
from babel import localedata, numbers

from blackjack_rules import LANGUAGES, InvalidInputError
from blackjack_rules._text.messages import (
    all_of,
    any_of,
    number,
    one_line,
    percent,
    plural,
    read_language,
    spelt,
    text,
)


def said(value, language="en", currency=None):
    speaker = read_language(language)
    speaker = speaker if currency is None else speaker.on_page(currency)
    return speaker.say(value).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("language", "currency", "written"),
    [
        ("en", None, "-12345.50"),
        ("en", "", "-12,345.50"),
        ("en-GB", "£", "-£12,345.50"),
        ("de", None, "-12.345,50"),
        ("de_DE.UTF-8", "€", "-12.345,50 €"),
        ("de-CH", None, "-12'345.50"),
        ("es", None, "-12.345,50"),
        ("es-MX", None, "-12,345.50"),
        ("es-MX", "$", "-$12,345.50"),
        ("es-Latn-CU", None, "-12,345.50"),
        ("es-CR", "₡", "-₡12 345,50"),
        ("de-AT", "€", "-€ 12.345,50"),
        ("en-DE", None, "-12.345,50"),
        ("RU", "₽", "-12 345,50 ₽"),
        ("en", "coins", "-12,345.50 coins"),
        ("en", "Gold pts.", "-12,345.50 Gold pts."),
        ("en", "USD", "-USD 12,345.50"),
        ("en", "US$", "-US$12,345.50"),
        ("en", "$US", "-$US 12,345.50"),
        ("en", "🪙", "-🪙12,345.50"),
        ("de", "EUR", "-12.345,50 EUR"),
        ("zh", "元", "-12,345.50 元"),
        ("zh-Hans-CN", "¥", "-¥12,345.50"),
    ],
)
def test_money_is_written_the_local_way(language, currency, written):
    assert said(Decimal("-12345.50"), language, currency) == written


def test_every_region_writes_money_and_shares_as_babel_does():
    for name in localedata.locale_identifiers():
        if (tag := re.fullmatch("([a-z]+)(_[A-Z0-9]{2,3})?", name)) and tag[1] in LANGUAGES:
            page = read_language(name).on_page(numbers.get_currency_symbol("EUR", "en"))
            money = numbers.format_currency(12345.5, "EUR", locale=name)
            money = money.replace(numbers.get_currency_symbol("EUR", name), "€")
            assert page.say(Decimal("12345.50")) == money, name
            assert page.say(percent(0.25)) == numbers.format_percent(0.25, locale=name), name


@pytest.mark.parametrize("tag", ["zh-TW", "zh_HK", "zh-Hant", "zh-Hans"])
def test_chinese_is_tagged_as_the_simplified_that_it_is(tag):
    assert read_language(tag).tag == "zh-Hans"


def test_other_numbers_take_no_currency():
    assert said(1000, "de", "€") == "1.000"
    assert said(number(Fraction(5, 2)), "de", "€") == "2,5"
    assert said(number(100)) == "100"
    assert said(percent(Fraction(5, 6), 0)) == "83%"
    assert said(percent(0.005, 2), "de") == "0,50 %"
    assert said(percent(-0.00001, 2)) == "0.00%"
    assert (said(spelt(2)), said(spelt(2), "ru")) == ("two", "2")


def test_lists_are_joined_the_local_way():
    assert said(any_of([9])) == "9"
    assert said(all_of([9, 10, 11])) == "9, 10 and 11"
    assert said(any_of([9, 10, 11]), "zh") == "9、10或11"
    assert said(all_of(map(Decimal, ["0.50", "1", "5"])), "de") == "0,50; 1 und 5"


def test_a_message_is_a_value():
    def made():
        return text("{who} has {what}.", who="{ann}", what=plural("{n} ace", "{n} aces", 2))

    assert {made(): 1}[pickle.loads(pickle.dumps(made()))] == 1
    assert str(made()) == "{ann} has 2 aces."


def test_a_name_stays_text():
    assert str(text("Hello, {name}.", name="a\x1b[2J\n\u202eb")) == "Hello, a [2J b."
    assert one_line(" a\r\n\x9b\udc80 b ") == "a b"


@pytest.mark.parametrize("language", ["fr", "", "../de", "german", None, 7])
def test_an_unknown_language_lists_the_known_ones(language):
    with pytest.raises(InvalidInputError, match="en, de, es, ru, zh"):
        read_language(language)


def test_a_hosts_wording_with_a_wrong_argument_is_named():
    class Careless(gettext.NullTranslations):
        def gettext(self, message):
            return "At least {least}."

    with pytest.raises(InvalidInputError, match="'At least {least}.' .* may use {minimum}"):
        said(text("The minimum is {minimum}.", minimum=5), Careless())
