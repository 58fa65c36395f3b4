"""What standing orders can be about."""

from typing import Any

from campaign.kit.topics import Topics, topic


def _elements(view: Any, side: int) -> list[Any]:
    return [element for unit in view.units if unit.side == side for element in unit.elements]


def _has_teams(view: Any, side: int) -> bool:
    return any(element.team for element in _elements(view, side))


def _has_ads(view: Any, side: int) -> bool:
    return any(element.design and element.design.ads for element in _elements(view, side))


TOPICS: Topics = {
    "opportunity": topic(
        "Opportunity fire",
        (
            "spare",
            "Only with no other order",
            "Units that keep watch, or that you have passed over",
        ),
        ("first", "At the first chance", "It uses up the unit's activation"),
        ("last", "At the last chance", "As the enemy halts or goes out of sight"),
        ("never", "Never"),
    ),
    "start": topic("Choosing who starts", ("first", "Go first"), ("second", "Go second")),
    "interrupted": topic("Hit while moving", ("on", "Press on"), ("halt", "Halt")),
    "facing": topic(
        "Facing after a move", ("ahead", "The way it went"), ("enemy", "The nearest enemy")
    ),
    "declare": topic(
        "Declaring the end",
        ("never", "Never"),
        ("sure", "When sure to win", "Even if each marker that you have not seen is against you"),
        ("soon", "As soon as allowed"),
    ).only(lambda view, side: bool(view.markers)),
    "successor": topic(
        "A new leader",
        ("any", "Any survivor"),
        ("vehicle", "In a vehicle"),
        ("team", "With the infantry"),
    ).only(_has_teams),
    "passengers": topic(
        "A carrier that is hit",
        ("stay", "Get out if it is immobilised"),
        ("out", "Get out if it is immobilised or damaged"),
        ("sit", "Stay aboard while it lasts"),
    ).only(_has_teams),
    "balk": topic(
        "Failing to charge", ("stay", "Stay put"), ("move", "Make an ordinary move toward it")
    ).only(_has_teams),
    "assaulting": topic(
        "An assault that falters",
        ("on", "Fight on", "While any unit can"),
        ("off", "Break off", "After one round, or if any unit will not charge"),
    ).only(_has_teams),
    "assaulted": topic("When assaulted", ("on", "Stand"), ("off", "Fall back")),
    "melee": topic(
        "Targets in an assault", ("teams", "Infantry first"), ("vehicles", "Vehicles first")
    ),
    "follow": topic(
        "Winning an assault",
        ("stay", "Occupy the position"),
        ("move-fire", "Follow through", "On toward the nearest objective, firing"),
    ).only(_has_teams),
    "missiles": topic(
        "ADS against missiles",
        ("all", "Engage as many as it can", "A smaller die for each after the first"),
        ("3", "Engage three at most"),
        ("2", "Engage two at most"),
        ("1", "Engage one"),
    ).only(_has_ads),
    "aircraft": topic("ADS against VTOLs", ("fire", "Fire"), ("hold", "Hold fire")).only(_has_ads),
}
