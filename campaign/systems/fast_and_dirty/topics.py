"""What standing orders can be about, in the core rules."""

from collections.abc import Callable

from campaign.kit.topics import Topics, topic
from campaign.systems.fast_and_dirty.battle import Battle


def fields(*traits: str) -> Callable[[Battle, int], bool]:
    """Return a test of whether a side has anyone with one of some traits."""

    def test(view: Battle, side: int) -> bool:
        own = (one for unit in view.units if unit.side == side for one in (unit, *unit.attached))
        return any(trait in one.own_traits for one in own for trait in traits)

    return test


TOPICS: Topics = {
    "initiative": topic(
        "Winning the initiative",
        ("first", "Go first"),
        ("second", "Go second", "See what the enemy does"),
    ).only(lambda view, side: not view.options.cards),
    "waver": topic(
        "One success for morale",
        ("stay", "Stay if it may", 'In cover, with no enemy within 8"'),
        ("retire", "Always fall back", "Toward cover"),
    ),
    "losses": topic(
        "First to fall in an assault",
        ("basic", "Riflemen", "Then support weapons, personalities, and leaders last"),
        ("support", "Support weapons"),
        ("leader", "Leaders"),
    ),
    "beaten": topic(
        "Falling back from an assault", ("cover", "To cover, if any"), ("straight", "Straight back")
    ),
    "defence": topic("Being charged", ("fire", "Take the free shot"), ("hold", "Hold fire")),
}
