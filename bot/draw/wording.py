"""The words that the picture's key, the alt text and the character map have in common."""

from campaign.referee.scene import Pip, Scene, Token
from campaign.text import tidy

PIPS: dict[Pip, str] = {
    "fit": "fit",
    "light": "wounded",
    "down": "down",
    "serious": "out",
    "dependent": "escorted",
}
MARKERS = {"objective": "objective", "aid": "aid post", "exit": "exit", "choice": "choice"}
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
