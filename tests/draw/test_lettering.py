import pytest

from bot.draw.lettering import font, measure, printable, shortened


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Café Ёлки Ωμέγα", "Café Ёлки Ωμέγα"),
        ("Wolves 🐺", "Wolves"),
        ("Hill 高地 40", "Hill ? 40"),
        ("\N{MATHEMATICAL BOLD CAPITAL A}lpha", "Alpha"),
        ("two\nlines\u202e", "two lines"),
        ("森林", "Woods"),
        ("🌲", "Woods"),
        ("", "Woods"),
    ],
)
def test_text_is_shown_as_nearly_as_the_font_allows(typed, shown):
    assert printable(typed, "Woods") == shown


@pytest.mark.parametrize("bold", [True, False])
def test_no_character_is_drawn_as_the_box_for_a_missing_glyph(bold):
    face = font(27, bold)
    box = bytes(face.getmask("森"))
    codes = [*range(0x530), *range(0x1E00, 0x2200), *range(0x2200, 0x1FB00, 211)]
    shown = set(printable("a" + " ".join(map(chr, codes)))) - {" "}

    assert any(box)
    assert [char for char in shown if bytes(face.getmask(char)) == box] == []


def test_long_text_is_cut_to_its_room_with_an_ellipsis():
    text = shortened("Old Pumping Station", 27, 150)
    assert text.startswith("Old P")
    assert text.endswith("…")
    assert measure(text, 27) <= 150
    assert shortened("Mill", 27, 150) == "Mill"
