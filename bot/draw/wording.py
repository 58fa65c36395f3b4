"""The words that the picture's key, the alt text and the character map have in common."""

from campaign.referee.scene import Marker, Pip, Scene, Token
from campaign.text import tidy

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
SPENT, HIDDEN = "done", "hidden"


def states(token: Token) -> list[str]:
    """Return what a token's look says about it, unless its tags say so already."""
    tags = {tag.lower() for tag in token.status}
    flags = {HIDDEN: token.hidden, "active": token.active, SPENT: token.spent}
    return [word for word, holds in flags.items() if holds and word not in tags]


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
