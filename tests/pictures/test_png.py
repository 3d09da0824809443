from io import BytesIO
from pathlib import Path

import matplotlib
import pytest
from PIL import Image

import blackjack_rules as bj
from blackjack_rules import pictures
from tests.helpers import invalid

# It has Armenian, which the extra's font lacks.
DEJAVU = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")


def called(name, **how):
    return pictures.png(bj.step(bj.new_game(), "bet 10"), names={"player": name}, **how)


@pytest.mark.parametrize(("suit", "ink"), [("h", (200, 32, 47)), ("s", (27, 31, 39))])
def test_a_card_is_drawn_at_twice_its_size_with_clear_corners(suit, ink):
    image = Image.open(BytesIO(pictures.png(bj.Card("7", suit))))
    assert (image.format, image.size) == ("PNG", (132, 184))
    assert image.getpixel((0, 0))[3] == 0
    assert image.getpixel((88, 132)) == (*ink, 255)


@pytest.mark.parametrize("name", ["Bob", "ñüé", "Оля", "αβγ"])
def test_a_name_shows_with_no_font_but_the_extras(name):
    """Missing letters would be equal boxes or nothing, and so the same backwards."""
    assert called(name) != called(name[::-1])


@pytest.mark.parametrize("fonts", [[DEJAVU], str(DEJAVU), DEJAVU])
def test_another_script_needs_a_font_of_ones_own(fonts):
    assert called("Արամ") == called("մարԱ")
    assert called("Արամ", fonts=fonts) != called("մարԱ", fonts=fonts)


@pytest.mark.parametrize("fonts", [["missing.ttf"], [DEJAVU.parent], [__file__], [7], None])
def test_a_missing_font_is_an_error(fonts):
    with invalid("fonts must be the paths of font files"):
        called("ann", fonts=fonts)
