"""The Initiative Check at the start of a turn."""

from campaign.dice.pool import Pool
from campaign.text import counted

BASIC_CAP = 10
POINTS_PER_DIE = 3


def initiative_pool(
    die: int,
    *,
    units: int,
    armoured: int = 0,
    enemy_units: int,
    held: bool = False,
    earned: int = 0,
    leaders: int = 0,
    bonus: int = 0,
    jammed: int = 0,
) -> Pool:
    """Return a force's dice.

    `units` leaves out its armoured vehicles, `earned` is last turn's Victory Points, and
    `leaders` is its positive leaders less its negative ones.
    """
    basic = (
        Pool.of(die, units // 2, f"for {counted(units, 'unit')}, at 1 per 2")
        .plus(armoured, "armour")
        .at_least(1)
    )
    return (
        basic.capped(BASIC_CAP)
        .plus(max(0, earned) // POINTS_PER_DIE, "Victory Points")
        .plus(held, "had the initiative")
        .plus(units + armoured > enemy_units, "more units")
        .plus(leaders, "leaders")
        .plus(bonus, "scenario")
        .plus(-jammed, "Spoofed Net")
        .at_least(1)
    )


def winner(successes: tuple[int, int], holder: int | None) -> int | None:
    """Return the side with more successes. A tie goes to the holder, if there is one yet."""
    first, second = successes
    return holder if first == second else int(second > first)
