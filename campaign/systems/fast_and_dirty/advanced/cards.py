"""The card sequence, in which a deck says who acts next. Each card is drawn by a die."""

from collections.abc import Callable, Iterator, Mapping

from campaign.kit.topics import Topics, topic
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced import command
from campaign.systems.fast_and_dirty.advanced.reactions import Inspire, React, veterans
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting, Shot
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.steps.activation import waiting
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.text import strong

#: A card is its sort, and then whose it is: "unit 12".
UNIT = "unit"


def _special_cards(battle: Battle) -> Iterator[str]:
    options = battle.options
    if options.plasma_cooler or options.expanded_cards:
        yield "cooler"
    if options.expanded_cards:
        leaders = [one for side in (0, 1) for _, one in command.commanders(battle, side)]
        yield from (f"commander {one.id}" for one in leaders)
        yield from (f"inspiration {side}" for side in (0, 1) for _ in veterans(battle, side))
        yield from ["reaction"] * -(-len(leaders) // 2)


def _shuffle(play: Play[Battle], _: Setting, opened: bool) -> bool:
    battle, each = play.state, play.state.options.cards
    for unit in battle.units:
        unit.goes = each
    units = [f"{UNIT} {unit.id}" for side in (0, 1) for unit in waiting(battle, side)]
    battle.deck, battle.reacting = (*units * each, *_special_cards(battle)), False
    return True


def _draw(play: Play[Battle], _: Setting, _handled: bool) -> bool:
    """The card of a unit that cannot act is passed over. The die would count any unseen units."""
    battle = play.state
    due = {f"{UNIT} {unit.id}" for side in (0, 1) for unit in waiting(battle, side)}
    live = [card for card in battle.deck if card in due or not card.startswith(UNIT)]
    if not due.intersection(live):
        for unit in battle.units:
            unit.goes = unit.goes * unit.held_back
        return False
    dice = play.dice("all" if all(battle.audience(u) == "all" for u in battle.units) else "referee")
    card, deck = live[dice.roll(len(live)) - 1 if len(live) > 1 else 0], list(battle.deck)
    deck.remove(card)
    sort, _space, whose = card.partition(" ")
    battle.deck, reacting, battle.reacting = tuple(deck), battle.reacting, False
    _CARDS[sort](play, whose)
    if reacting and sort == UNIT and (drawn := battle.able(whose)) and not drawn.hidden:
        play.then(React(side=1 - drawn.side, enemy=drawn.id))
    return True


def _unit(play: Play[Battle], whose: str) -> None:
    battle = play.state
    unit, battle.called = battle.unit(whose), (whose,)
    battle.active = unit.side
    play.tell(
        "card",
        f"The card of {unit.label} is drawn.",
        brief="",
        to=battle.audience(unit),
        card=whose,
    )


def _commander(play: Play[Battle], whose: str) -> None:
    battle = play.state
    for host, leader in (pair for side in (0, 1) for pair in command.commanders(battle, side)):
        if leader.id == whose:
            own = (u for u in waiting(battle, host.side) if u.platoon in (None, leader.platoon))
            heard = (
                u
                for u in own
                if u is host or not any(points.CUT_OFF(Case(battle, one)) for one in (u, host))
            )
            battle.called, battle.active = tuple(unit.id for unit in heard), host.side
            play.tell(
                "card",
                f"The {strong('Commander')} card of {leader.name} is drawn.",
                to=battle.audience(host),
                card="commander",
            )


def _inspiration(play: Play[Battle], whose: str) -> None:
    battle = play.state
    side = battle.active = int(whose)
    squads = veterans(battle, side)
    play.tell(
        "card",
        f"An {strong('Inspiration')} card is drawn for {battle.sides[side].name}.",
        to=side if squads and all(squad.hidden for squad in squads) else "all",
        card="inspiration",
    )
    play.then(*[Inspire(side=side)] * bool(squads))


def _reaction(play: Play[Battle], whose: str) -> None:
    play.state.reacting = True
    play.tell("card", f"A {strong('Reaction')} card is drawn.", card="reaction")


def _cooler(play: Play[Battle], whose: str) -> None:
    battle, shots = play.state, []
    battle.active = None
    play.tell("card", f"The {strong('Plasma Cooler')} is drawn, and the turn ends.", card="cooler")
    for unit in battle.on_table:
        idle = unit.goes >= battle.options.cards and not points.INERT(Case(battle, unit))
        order = "hold" if unit.hidden else battle.stance(unit, "parting")
        if idle and order != "hold" and (targets := Aim(battle, unit, "parting").targets):
            target = min(targets, key=unit.range_to) if order == "nearest" else targets[0]
            shots.append(Fire(unit=unit.id, target=target.id, occasion="parting"))
    for unit in battle.units:
        unit.goes, unit.held_back = 0, False
    play.then(*shots)


_CARDS: Mapping[str, Callable[[Play[Battle], str], None]] = {
    UNIT: _unit,
    "commander": _commander,
    "inspiration": _inspiration,
    "reaction": _reaction,
    "cooler": _cooler,
}


def _too_far(shot: Shot) -> bool:
    return shot.occasion == "parting" and shot.band not in ("base", "close")


RULES = (
    rule(
        "Cards",
        points.TURN_OPENED.change(_shuffle),
        points.NEXT_GO.change(_draw),
        points.CANNOT_SHOOT.holds(_too_far, "it is beyond close range"),
        when=lambda battle: battle.options.cards,
    ),
)
TOPICS: Topics = {
    "parting": topic(
        "The Plasma Cooler",
        ("nearest", "Fire at the nearest enemy"),
        ("best", "Fire at the best target"),
        ("hold", "Hold fire"),
    ).only(lambda view, side: view.options.plasma_cooler or view.options.expanded_cards),
}
