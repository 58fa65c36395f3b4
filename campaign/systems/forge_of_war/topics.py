"""What standing orders can be about."""

from typing import Any

from campaign.kit.topics import Topics, topic


def _has_vehicles(view: Any, side: int) -> bool:
    return any(unit.vehicle for unit in view.units if unit.side == side)


TOPICS: Topics = {
    "initiative": topic(
        "Winning the initiative",
        ("first", "Go first", "Until one of your rolls fails"),
        ("second", "Go second", "See what the enemy does"),
    ),
    "hits": topic(
        "Hits",
        ("markers", "Take markers", "As many as it can carry, then losses"),
        ("one", "Carry one marker at most", "It keeps its edge, and pays in losses"),
        ("figures", "Take losses", "No markers"),
    ),
    "losses": topic(
        "First to fall",
        ("basic", "Basic weapons", "Then special weapons, and the leader last"),
        ("special", "Special weapons"),
        ("leader", "The leader"),
    ),
    "failure": topic(
        "Failing to activate",
        ("cover", "Get into cover", "If it is in the open, and cover is in reach"),
        ("stay", "Stay put"),
        ("retreat", "Back away"),
    ),
    "hide": topic(
        "After failing", ("no", "Stay standing"), ("yes", "Hide", "+2 AV, but no fire")
    ).only(lambda view, side: view.options.stance),
    "going": topic(
        "Rough ground",
        ("careful", "Go carefully", 'Half speed, and 2" for an obstacle'),
        ("push", "Push through", "Full speed, for a hit or a marker"),
    ),
    "melee": topic("In close combat", ("fight", "Fight on"), ("disengage", "Disengage")),
    "foe": topic(
        "Among several foes",
        ("first", "Strike the first engaged"),
        ("weakest", "Strike the weakest"),
    ),
    "covering": topic(
        "Covering fire",
        ("fire", "Fire at the first chance"),
        ("closest", "Wait until it is closest"),
        ("hold", "Hold fire"),
    ).only(lambda view, side: view.options.covering_fire),
    "reaction": topic(
        "Reaction Tests", ("test", "Test, and fire or charge"), ("hold", "Do not react")
    ).only(lambda view, side: view.options.reaction),
    "damage": topic(
        "Vehicle damage",
        ("balanced", "Keep one weapon and keep moving", "Wounds go first, then the lighter guns"),
        ("mobile", "Keep moving at any cost"),
        ("armed", "Keep the weapons at any cost"),
    ).only(_has_vehicles),
    "bail": topic("A stricken transport", ("bail", "Bail out"), ("stay", "Stay aboard")).only(
        _has_vehicles
    ),
}
