"""A unit in words."""

from collections.abc import Iterator

from campaign.referee.system import Card
from campaign.systems.tomorrows_war import hull_cards, marks, topics
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.marks import hulls
from campaign.systems.tomorrows_war.marks.mark import Mark
from campaign.systems.tomorrows_war.rules import casualties, cover, standing, stress
from campaign.systems.tomorrows_war.rules.shot import optimum_range
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table import places
from campaign.text import listed, strong

_COMMANDS = ("", "team leader", "squad leader", "platoon leader")
_CONFIDENCE = {"low": "Low Confidence", "confident": "Confident", "high": "High Confidence"}
_ON_THE_BOARD = {
    *(mark.id for mark in (*hulls.DAMAGE, *hulls.BREAKDOWNS)),
    *(
        "vehicle-suppressed",
        "unbuttoned",
        "bogged",
        "landed",
        "swarmed",
        "in-smoke",
        "frenzied",
        "jamming",
        "riding",
    ),
}
_WOUNDS = {"none": "", "light": "lightly wounded", "serious": "seriously wounded", "dead": "dead"}


def status(unit: Unit) -> list[str]:
    """Return what is affecting a unit, in a word or two each, the most important first."""
    turn = unit.turn
    if not unit.fighters:
        return ["Wiped out"] if unit.wiped_out else []
    states = (
        ("Regrouping", unit.regrouping > 0),
        ("Shaken", unit.shaken or turn.recovering),
        ("Pinned", turn.pinned),
        ("Suppressed", turn.suppressed and not turn.pinned),
        ("Tending", turn.tending),
        ("Working", turn.task is not None),
        ("Overwatch", turn.overwatch),
        ("Spotted" if unit.spotted_by else "Hidden", unit.hidden),
        ("No leader", unit.leaderless),
        ("Assaulting", unit.clings_to is not None),
    )
    shown = (mark.name for mark in marks.of(unit) if mark.id in _ON_THE_BOARD)
    return [*(name for name, applies in states if applies), *shown]


def summary(view: Battle, unit: Unit) -> str:
    """Return a unit's strength, place and status in one line."""
    strength = f"{len(unit.fighters)} of {unit.strength} fighting"
    if not unit.soldiers:
        strength = f"{len(unit.figures)} awaiting an escort"
    if unit.aboard:
        return f"{strength}; aboard {view.unit(unit.aboard).label}"
    if unit.hull:
        strength = hull_cards.summary(unit)
    if unit.position is None:
        due = f"arrives on turn {unit.arrives}" if unit.arrives else "to deploy"
        if unit.arrives_on:
            due = f"may arrive from turn {unit.arrives}, on a D6 of {unit.arrives_on} or more"
        return f"{strength}; {due}"
    aboard = listed(passenger.label for passenger in view.passengers(unit))
    place = f"{strength} at {places.describe(view.table, unit.at)}"
    return "; ".join([place, *status(unit), *[f"carries {aboard}"] * bool(aboard)])


def card(view: Battle, unit: Unit) -> Card:
    """Return everything that a view shows of a unit."""
    hurt = [f for f in unit.figures if f.down or f.wound != "none" or f.captive]
    return Card(
        key=unit.id,
        name=unit.name,
        side=unit.side,
        summary=summary(view, unit),
        details=(
            *_ratings(unit),
            *(hull_cards.details(view, unit) if unit.hull else ()),
            *_turn(view, unit),
            *(f"{strong(mark.name)}: {mark.text}" for mark in _marks(unit)),
            *topics.in_words(view, unit.standing),
            *(_figure(unit, f) for f in unit.figures),
        ),
        wounded=tuple(_figure(unit, figure) for figure in hurt) + tuple(_aid(view, unit)),
    )


def _ratings(unit: Unit) -> Iterator[str]:
    """Yield its dice and its kit. Range, body armour and supplies mean nothing in a vehicle."""
    if not unit.soldiers:
        return
    dice = f"Troop Quality {strong(f'D{unit.quality}')}, Morale {strong(f'D{unit.morale}')}"
    optimum = "" if unit.vehicle else f', Optimum Range {optimum_range(unit)}"'
    yield f"{dice}, {_CONFIDENCE[marks.confidence(unit)]}{optimum}"
    armour = "no armour" if unit.armour == "none" else f"{unit.armour} armour"
    kit = [] if unit.vehicle else [armour, f"{unit.supply} supplies"]
    traits = (trait.replace("-", " ") for trait in unit.traits)
    yield ", ".join([f"Tech Level {unit.tech.weapons}", *kit, *traits])


def _turn(view: Battle, unit: Unit) -> Iterator[str]:
    if unit.position is None or not unit.fighters:
        return
    turn, shelter = unit.turn, cover.surroundings(view.ground, unit, unit.at)[0]
    lost, control = turn.volleys + turn.dashes, view.find(unit.control or "")
    notes = (
        (str(shelter), True),
        ("In Cover", not unit.vehicle and cover.in_cover(unit, exposed=shelter.exposed)),
        ("has activated", turn.activated),
        ("has run" if turn.rapid else "has moved", turn.moved),
        (f"is working on {turn.task}", turn.task is not None),
        ("has reacted", turn.reacted),
        ("may not attack, or move toward the enemy", turn.recovering),
        ("may only return fire", standing.may_only_return_fire(unit)),
        (f"Firepower is down {lost}", lost > 0),
        (f"supervised by {control and control.label}", bool(unit.supervised and control)),
        (f"Stress Level {stress.level(unit)}", view.uses_stress and not unit.irregular),
    )
    yield f"Now: {listed(note for note, applies in notes if applies)}"


def _marks(unit: Unit) -> list[Mark]:
    return [marks.MARKS[mark] for mark in dict.fromkeys(unit.marks)]


def _figure(unit: Unit, figure: Figure) -> str:
    captive = "prisoner" if figure.side != unit.side else "rescued"
    notes = (
        _COMMANDS[figure.command] + (f" {figure.rating:+d}" if figure.rating else ""),
        "" if figure.role == "soldier" else figure.role,
        "point man" * figure.point_man,
        *(trait.replace("-", " ") for trait in figure.traits),
        "robot" * figure.robot,
        _weapon(figure.weapon) if figure.weapon else "",
        captive if figure.captive else "",
        strong("down") if figure.down else _WOUNDS[figure.wound],
    )
    return ", ".join([figure.name, *filter(None, notes)])


def _weapon(weapon: Weapon) -> str:
    return str(weapon) if weapon.at else f"{weapon.name} +{weapon.ap}"


def _aid(view: Battle, unit: Unit) -> Iterator[str]:
    if (unit.position or unit.aboard) and any(figure.down for figure in unit.figures):
        if "cavemen-casevac" in unit.traits:
            yield "No first aid: at the start of the next turn each is lost, except on a 6."
        elif casualties.carer(view, unit):
            yield "First aid comes at the start of the next turn."
        else:
            yield 'No first aid until a friend comes within 1" of them.'
