"""What the special rules add to the state of a battle and of a unit."""

from collections.abc import Iterator
from typing import Any

from campaign.model import Model


class BattleState(Model):
    """Part of every battle."""

    def veiled(self, side: int | None) -> dict[str, Any]:
        """Return the fields that hold secrets, as a side or the public may know them."""
        return {}


class UnitState(Model):
    """Part of every unit."""

    def veiled(self) -> dict[str, Any]:
        """Return the fields that hold secrets, as the enemy may know them."""
        return {}

    def special_status(self) -> Iterator[str]:
        """Yield words for its token."""
        yield from ()

    def special_details(self) -> Iterator[str]:
        """Yield lines for its card."""
        yield from ()

    def special_refresh(self) -> None:
        """Make it ready for a new turn."""

    def special_restore(self) -> None:
        """Clear whatever is affecting it."""
