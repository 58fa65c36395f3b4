"""The words that the picture's key, the alt text and the character map have in common."""

from campaign.referee.scene import Hull, Marker, Pip, Scene, Token
from campaign.table import grid
from campaign.text import listed, tidy

PIPS: dict[Pip, str] = {
    "fit": "fit",
    "light": "wounded",
    "down": "down",
    "serious": "out",
    "dependent": "escorted",
}
MARKERS = {
    "objective": "objective",
    "aid": "aid post",
    "exit": "exit",
    "entry": "entry point",
    "crowd": "crowd",
    "choice": "choice",
}
SPENT, HIDDEN, BURNING = "done", "hidden", "burning"


def states(token: Token) -> list[str]:
    """Return what a token's look says about it, unless its tags say so already."""
    tags = {tag.lower() for tag in token.status}
    flags = {HIDDEN: token.hidden, "active": token.active, SPENT: token.spent}
    return [word for word, holds in flags.items() if holds and word not in tags]


def facing(hull: Hull) -> str:
    """Return the point of the compass nearest to a hull's facing: "NE"."""
    return grid.initials(grid.compass(hull.facing))


def vehicle(token: Token) -> list[str]:
    """Return what a token's hull shows, if it has one, and whom it carries."""
    if not (hull := token.hull):
        return []
    kind = hull.outline if hull.armed else f"unarmed {hull.outline}"
    return list(filter(None, [kind, f"facing {facing(hull)}", passengers(token)]))


def passengers(token: Token) -> str:
    """Return whom a token carries, or nothing."""
    aboard = token.hull.passengers if token.hull else ()
    units = "units" if aboard[1:] else "unit"
    return f"carries {units} {listed(map(tidy, aboard), '&')}" if aboard else ""


def side_name(scene: Scene, side: int) -> str:
    """Return what a side is called, even one that has no banner."""
    name = tidy(scene.sides[side].name) if side < len(scene.sides) else ""
    return name or f"Side {side + 1}"


def holder(marker: Marker, scene: Scene) -> str:
    """Return whose a marker is, in words that can follow its place. It may be nobody's."""
    if marker.side is None:
        return ""
    link = {"objective": "held by", "crowd": "hostile, steered by"}.get(marker.kind, "for")
    return f"{link} {brief(side_name(scene, marker.side), 40)}"


def sentence(text: str) -> str:
    """Return text with a full stop, unless it has its own ending."""
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def brief(text: str, limit: int) -> str:
    """Return text on one line, cut short with an ellipsis if it has too many characters."""
    text = tidy(text)
    return text if len(text) <= limit else text[: limit - 1] + "…"
