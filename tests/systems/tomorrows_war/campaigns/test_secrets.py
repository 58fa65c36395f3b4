"""Two games that differ only in one side's secrets look the same to everyone else."""

import pytest

from campaign import registry
from campaign.referee.menu import by_default
from tests.systems.tomorrows_war.campaigns.tour import (
    ECHO,
    WITHOUT_BRAVO,
    Engagement,
    Tour,
    briefed,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

OTHERS = (RED, None)


def menu(asked):
    page = asked.page({}, choose=by_default)
    fields = [
        (a.field.key, a.field.default, [(o.key, o.label, o.note) for o in a.field.options])
        for a in page.answers
    ]
    return asked.prompt, fields, page.summary


def seen(game, reader):
    """Return all that a reader is told, shown and asked."""
    referee, view = game.referee, game.referee.view(reader)
    shown = [[event for event in game.events if event.known_to(reader)], view.heading]
    shown += [view.briefing, view.waiting_on, view.decision and menu(view.decision)]
    if view.has_board:
        return [*shown, view.cards, view.scene()]
    pages = [{"page": page} for page in ("fallen", "history", "score", "soldier")]
    pages += [{"side": "0"}, {"side": "1"}] + [{"page": "orders"}] * (reader is not None)
    edits = menu(view.menu("edit")) if reader is not None else referee.export()
    return [*shown, *map(view.sheet, pages), edits, referee.system.view(referee.game.state, reader)]


def assert_alike(games):
    for reader in OTHERS:
        assert seen(games[0], reader) == seen(games[1], reader)


@pytest.mark.rule("camp.mission", "camp.momentum")
@pytest.mark.parametrize("kind", ["regular", "insurgency"])
@pytest.mark.parametrize("where", ["table", "board"])
def test_a_campaign_keeps_the_mission_the_momentum_and_the_orders_secret(kind, where):
    tours = Tour(kind), Tour(kind)
    briefs = briefed(mission=1, momentum=2), briefed(mission=4, momentum=12, command=6)

    for tour, brief in zip(tours, briefs, strict=True):
        tour.begin(brief, where=where)
    assert_alike(tours)
    tours[0].send()
    tours[1].send(teams=WITHOUT_BRAVO, buy1="militia", buy2="a33")

    assert_alike(tours)
    assert seen(tours[0], BLUE) != seen(tours[1], BLUE)


@pytest.mark.rule("camp.mission")
def test_orders_stay_sealed_while_the_other_side_gives_its_own():
    tours = Tour(), Tour()

    for tour, orders in zip(tours, ({}, {"teams": WITHOUT_BRAVO, "buy1": "apc"}), strict=True):
        tour.begin()
        tour.answer("issue-orders", by=BLUE, **orders)

    assert_alike(tours)


@pytest.mark.rule("camp.mission")
def test_the_missions_are_told_once_the_game_on_a_real_table_has_been_played():
    tour = Tour()

    tour.play(briefed(mission=1), briefed(mission=6))

    assert "The mission of Blue Platoon was Breaking Contact." in tour.told()
    assert "The mission of Red Platoon was Consolidate." in tour.told()


def play_alike(battles, going_on):
    assert_alike(battles)
    while going_on(battles[0].battle):
        for battle in battles:
            battle.events = []
            battle.take()
        assert_alike(battles)


@pytest.mark.rule("camp.mission", "camp.table")
def test_setting_out_a_battle_shows_nothing_of_a_mission_or_a_force_before_it_deploys():
    battles = [
        Tour().battle(brief=[briefed(mission=1, momentum=2)]),
        Tour().battle(brief=[briefed(5, 12, 6)], teams=WITHOUT_BRAVO, buy1="militia"),
    ]

    play_alike(
        battles, lambda _: (battles[0].asking, battles[0].referee.waiting_on) != ("deploy", (RED,))
    )


@pytest.mark.rule("camp.mission", "camp.momentum")
@pytest.mark.parametrize(("kind", "pace"), [("regular", "live"), ("insurgency", "post")])
def test_missions_with_one_zone_and_any_momentum_play_alike_until_the_end(kind, pace):
    battles = []
    for brief in (briefed(mission=2, momentum=2), briefed(mission=4, momentum=12)):
        tour = Tour(kind)
        tour.referee.game.pace = pace
        battles.append(tour.battle(brief=[brief]))

    play_alike(battles, lambda battle: battle.turn < 2)

    battles[0].concede(RED)
    assert "Blocking Positions" in battles[0].outcome.text


@pytest.mark.rule("camp.momentum")
@pytest.mark.parametrize("pace", ["live", "post"])
def test_a_reserve_that_is_sent_for_is_a_secret_until_it_arrives(pace):
    tour = Tour("insurgency")
    tour.referee.game.pace = pace
    tour.battle()
    battles = [Engagement(registry.next_battle(tour.referee)) for _ in range(2)]
    while battles[0].battle.turn == 0:
        for battle in battles:
            battle.take()
            battle.events = []

    battles[1].take(unit="more", extra=tour.blue.team(ECHO).name)

    assert battles[1].battle.sides[BLUE].momentum == 5
    play_alike(battles, lambda battle: battle.phase != "end")
