import pytest

from campaign.referee.menu import ASK, Option, Question, by_default, walk
from campaign.refusal import Refused
from tests.referee.orders import KIT, PACES, UNITS, paces, packing, patrol, square

MOVE = {"unit": "1", "do": "move", "to": "mill"}
ANY = Question("it", "It", "Which?")


def number(form):
    return form.number(ANY, [2, 4], 1, 6)


def text(form):
    return form.text(ANY, "Fox", 8)


def test_a_walk_stops_at_the_first_open_field_and_offers_only_what_is_legal():
    page = walk(patrol, {"to": "mill"})
    assert (page.field.key, page.order, page.draft) == ("unit", None, {"to": "mill"})
    assert [option.key for option in page.field.options] == ["1", "2"]


def test_a_finished_draft_is_kept_by_its_keys_and_gives_the_same_order_again():
    page = walk(patrol, {"unit": " ALPHA ", "do": "mvoe", "to": "The Mill"})
    assert (page.field, page.draft, page.summary) == (None, MOVE, ("alpha goes to mill.",))
    assert page.order == walk(patrol, page.draft).order == ("alpha", "mill", "slow")


def test_a_field_with_one_legal_answer_is_not_asked():
    page = walk(patrol, {"unit": "2"})
    assert (page.order, page.answers[-1].source) == (("alpine", "wait"), "forced")


def test_a_preset_is_filled_in_but_can_be_changed_or_asked():
    assert [(s.field.key, s.source) for s in walk(patrol, MOVE).settings] == [("pace", "preset")]
    assert walk(patrol, MOVE | {"pace": "fast"}).order[-1] == "fast"
    assert walk(patrol, MOVE | {"pace": ASK}).field.key == "pace"


@pytest.mark.parametrize(
    ("menu", "draft", "order"),
    [
        (patrol, MOVE | {"to": "m14"}, ("alpha", "M14", "slow")),
        (packing, {"kit": "radio and rope"}, ["rope", "radio"]),
        (packing, {"kit": "rope+Rope, flares"}, ["rope", "flares"]),
        (packing, {"kit": "Nobody"}, []),
        (number, {"it": '4,5"'}, 4.5),
        (number, {"it": "6"}, 6),
        (text, {"it": " Red\n Fox "}, "Red Fox"),
        (paces, {"2.pace": "fast"}, ["slow", "fast"]),
        (paces, {"pace": "fast"}, ["fast", "fast"]),
        (paces, {"pace": "fast", "1.pace": "slow"}, ["slow", "fast"]),
    ],
)
def test_each_kind_of_field_takes_what_people_type(menu, draft, order):
    page = walk(menu, draft)
    assert page.order == walk(menu, page.draft).order == order


@pytest.mark.parametrize(
    ("menu", "draft", "told"),
    [
        (patrol, {"unit": "bravo"}, "Bravo is pinned"),
        (patrol, {"unit": "alp"}, "could be 1 Alpha or 2 Alpine"),
        (patrol, {"unit": "zulu"}, "not a choice for unit. Choose 1 Alpha or 2 Alpine"),
        (patrol, {"unit": "x" * 101}, "at most 100 characters"),
        (patrol, {"unit": "2", "to": "mill"}, "no use for to"),
        (patrol, MOVE | {"to": "moon"}, "not a square"),
        (packing, {"kit": "rope+radio+flares"}, "takes 0 to 2, not 3"),
        (number, {"it": "6.1"}, "a number from 1 to 6"),
        (number, {"it": "nan"}, "a number from 1 to 6"),
        (number, {"it": "far"}, "a number from 1 to 6"),
        (text, {"it": " "}, "1 to 8 characters"),
        (text, {"it": "Foxtrot 9"}, "1 to 8 characters"),
    ],
)
def test_an_answer_that_does_not_fit_is_refused_unless_the_walk_is_forgiving(menu, draft, told):
    with pytest.raises(Refused, match=told):
        walk(menu, draft)
    assert walk(menu, draft, forgiving=True).draft == dict(list(draft.items())[:-1])


def test_a_decimal_is_not_taken_for_the_option_with_the_same_digits():
    def distance(form):
        return form.place(ANY, [Option("12", '12"', "far")], square, "inches")

    with pytest.raises(Refused, match="not a square"):
        walk(distance, {"it": "1.2"})


def test_a_grouped_field_is_named_for_its_unit():
    field = walk(paces, {"2.pace": ASK}).field
    assert (field.title, field.prompt) == ("2 Alpine pace", "2 Alpine: How fast?")


def test_an_absent_player_takes_the_defaults():
    orders = [walk(menu, {}, choose=by_default).order for menu in (patrol, packing, number, text)]
    assert orders == [("alpha", "wait"), [], 2, "Fox"]


def test_having_to_take_every_option_is_no_choice():
    assert walk(lambda form: form.several(ANY, KIT, least=3), {}).order == [o.key for o in KIT]


def test_going_back_undoes_one_question_and_the_presets_after_it():
    draft, drafts = MOVE | {"pace": "fast"}, []
    for _ in range(4):
        draft = walk(patrol, draft).without_last()
        drafts.append(list(draft))
    assert drafts == [["unit", "do"], ["unit"], [], []]


def test_any_number_of_long_keys_can_be_chosen_together():
    many = [Option(f"figure number {n}", str(n), n) for n in range(40)]
    everyone = "+".join(option.key for option in many)

    page = walk(lambda form: form.several(Question("who", "Who", "Who?"), many), {"who": everyone})

    assert page.order == list(range(40))


def test_an_answer_for_every_unit_outlasts_a_question_about_the_first():
    def orders(form):
        chosen = []
        for unit in UNITS[:2]:
            with form.group(unit.key, unit.label):
                chosen.append(form.one(Question("pace", "Pace", "How fast?", preset=True), PACES))
                form.one(Question("kit", "Kit", "With what?"), KIT)
        return chosen

    begun = walk(orders, {"pace": "fast"})

    assert walk(orders, begun.draft | {"kit": "rope"}).order == ["fast", "fast"]


def test_only_the_notes_and_bars_that_are_wanted_are_worked_out():
    worked = []

    def option(key):
        note, bar = lambda: worked.append(f"note {key}") or key, lambda: worked.append(f"bar {key}")
        return Option(key, key, key, note, barred=bar)

    page = walk(lambda form: form.one(ANY, [option("a"), option("b")]), {"it": "b"})
    assert (page.order, worked) == ("b", ["bar b"])
    assert [option.note for option in page.answers[0].field.options] == ["a", "b"]
    assert worked == ["bar b", "bar a", "note a", "note b"]


def test_work_is_shared_only_between_walks_with_the_same_answers_so_far():
    calls, worked = [], {}

    def shout(pace):
        calls.append(pace)
        return pace.upper()

    def menu(form):
        return form.once(shout, form.one(ANY, PACES))

    orders = [walk(menu, {"it": pace}, worked=worked).order for pace in ("slow", "fast", "slow")]
    assert (orders, calls) == (["SLOW", "FAST", "SLOW"], ["slow", "fast"])
