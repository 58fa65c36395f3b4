"""What standing orders can be about. The first choice of each is the usual one."""

from collections.abc import Callable
from typing import Any

from campaign.kit.topics import Topic, Topics, topic
from campaign.systems.platoon_scale.forces import Morale, Soldier, Unit


def _has_unit(test: Callable[[Unit], object]) -> Callable[[Any, int], bool]:
    return lambda view, side: any(u.side == side and not u.fate and test(u) for u in view.units)


def _has_figure(test: Callable[[Soldier], object]) -> Callable[[Any, int], bool]:
    return _has_unit(lambda unit: any(map(test, unit.living)))


def _trade(title: str, none: str, some: str, note: str) -> Topic:
    return topic(title, (0, none), *((n, f"{some} by {n}", note.format(n=n)) for n in (1, 2, 3)))


def _valorous(title: str) -> Topic:
    return topic(title, ("no", "Save the Valor"), ("yes", "Whenever it can")).only(_VALOR)


_VALOR = _has_figure(lambda figure: figure.valor)
_GRIT = _has_figure(lambda figure: figure.grit)

TOPICS: Topics = {
    "overwatch": topic(
        "Overwatch",
        ("fire", "Fire at first sight", "Unless it is a vehicle that cannot be hurt"),
        ("wait", "Fire at the last moment"),
        ("charges", "Fire only at a charge"),
        ("hold", "Hold fire"),
    ),
    "press-on": topic(
        "After overwatch fire",
        ("go", "Go on", "As far as it still can"),
        ("stop", "Stop there", "Its move is over"),
    ),
    "hunker": _trade(
        "Hunker down when shot at", "Do not hunker", "Hunker", "Saves {n} better, shoots {n} worse"
    ),
    "casualty": topic(
        "Casualties",
        ("troops", "Plain troops take hits first", "Then special weapons, then heroes"),
        ("weapons", "Special weapons take hits first", "Then plain troops, then heroes"),
        ("heroes", "Heroes take hits first", "Then plain troops, then special weapons"),
    ),
    "luck": topic("Luck", ("yes", "Spend until saved"), ("no", "Keep it")).only(
        _has_figure(lambda figure: figure.luck)
    ),
    "grit": topic(
        "Points on suppression tests",
        (int(Morale.SUPPRESSED), "To avoid being suppressed or broken"),
        (int(Morale.BROKEN), "Only to avoid breaking"),
        (int(Morale.PINNED), "To avoid being pinned or worse"),
        (0, "Never spend them"),
    ).only(_has_figure(lambda figure: figure.grit or figure.valor)),
    "valor": topic(
        "Valor on other dice",
        ("life", "Only to save a hero's life"),
        ("fights", "Also to turn a lost fight"),
        ("any", "Whenever it changes a result"),
        ("never", "Never spend it"),
    ).only(_VALOR),
    "valorous-movement": _valorous("Valorous Move"),
    "valorous-shooting": _valorous("Valorous Shoot"),
    "valorous-combat": _valorous("Valorous Combat"),
    "follow-up": topic(
        "After a Valorous Combat", ("stay", "Stay put"), ("charge", "Charge the nearest enemy")
    ).only(_VALOR),
    "rally": topic(
        "Rally",
        (int(Morale.BROKEN), "When broken"),
        (int(Morale.SUPPRESSED), "When suppressed or worse"),
        (int(Morale.PINNED), "When pinned or worse"),
        (0, "Never rally"),
    ).only(_VALOR),
    "resist": topic("Powers", ("yes", "Resist with all Grit"), ("no", "Do not resist")).only(_GRIT),
    "reckless": _trade(
        "Reckless Assault", "Fight with care", "Reckless", "Fights {n} better, saves {n} worse"
    ),
    "fights": topic(
        "Order of fights", ("contact", "As contact was made"), ("odds", "Best odds first")
    ),
    "prone": topic("Prone bonus", ("cover", "+1 to cover"), ("aim", "+1 to shooting")),
    "stuck": topic("When stuck", ("dig", "Dig out"), ("fire", "Keep firing")).only(
        _has_unit(lambda unit: unit.mobility in ("tracked", "wheeled"))
    ),
    "missile": topic(
        "Missiles",
        ("usual", "As suits the target", "A blast, except at vehicles or near friends"),
        ("single", "Single shot"),
        ("blast", "Blast"),
    ).only(_has_figure(lambda figure: any(weapon.blast for weapon in figure.weapons))),
    "reserves": topic("Reinforcements", ("now", "Come on at once"), ("wait", "Wait")).only(
        _has_unit(lambda unit: unit.arrives and not unit.position)
    ),
}
