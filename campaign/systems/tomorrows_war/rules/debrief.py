"""Reading a campaign's result from a battle that has ended."""

from collections.abc import Iterator
from typing import Literal

from campaign.systems.tomorrows_war.battle import Battle, Gone
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.result import Fate, Loss, Result, Tally
from campaign.systems.tomorrows_war.rules import missions, victory
from campaign.systems.tomorrows_war.vehicles import Hull

#: A casualty with a friend's footprint this near is accompanied.
_COMPANY = 2.0
#: The damage that disables a vehicle although its crew has stayed in it.
_CRIPPLING = {"immobilized", "main-gun-out"}


def result(battle: Battle, decree: Literal[0, 1, "draw"] | None, beaten: list[int]) -> Result:
    """Return a battle's result. The `beaten` have given up the table or have no one left on it."""
    return Result.model_validate(
        {
            "sides": [_tally(battle, side, beaten, decree) for side in (0, 1)],
            "insurgent": battle.uprising.side if battle.uprising else None,
            "civilian_casualties": sum(side.feats.get("civilian", 0) for side in battle.sides),
            "by_missions": battle.scored_by == "missions",
            "decree": decree,
        }
    )


def _tally(battle: Battle, index: int, beaten: list[int], decree: int | str | None) -> Tally:
    side = battle.sides[index]
    fates = [(figure, fate) for figure, fate in _fates(battle) if figure.side == index]
    mission, conceded = side.mission, index in beaten and decree == 1 - index
    achieved = mission is not None and not conceded and missions.achieved(battle, index, mission)
    if mission and beaten == [1 - index]:
        achieved |= missions.still_open(battle, index, mission)
    regular = not (battle.uprising and battle.uprising.side == index)
    disabled, destroyed = _vehicles_lost(battle, index)
    return Tally(
        achieved=achieved,
        losses=tuple(
            Loss(soldier=figure.serial, name=figure.name, officer=figure.officer, fate=fate)
            for figure, fate in fates
            if regular
            and fate
            and figure.role not in ("civilian", "supporter")
            and not figure.robot
        ),
        momentum_left=side.momentum + sum(r.cost for r in side.reserves if r.called),
        fighters=tuple(figure.serial for figure, _ in fates if figure.serial),
        teams={f.team: tuple(battle.deeds.get(f.team, ())) for f, _ in fates if f.team},
        disabled=disabled,
        destroyed=destroyed,
        dispersed=side.feats.get("dispersed", 0),
        swayed=side.feats.get("swayed", 0),
        leaders_killed=sum(not regular and f.command > 0 and fate == "dead" for f, fate in fates),
        other=victory.ledger(battle, index),
    )


def _vehicles_lost(battle: Battle, side: int) -> tuple[int, int]:
    """Return how many are disabled, and how many destroyed. Only insurgents score soft skins."""
    any_kind = battle.uprising is not None and battle.uprising.side != side

    def counts(hull: Hull | None) -> bool:
        return hull is not None and hull.size != "gun" and (any_kind or hull.size != "soft")

    wrecks = [wreck for wreck in battle.wrecks if wreck.side == side and counts(wreck.hull)]
    destroyed = sum(wreck.state == "burning" or wreck.position is None for wreck in wrecks)
    crippled = sum(counts(u.hull) and bool(_CRIPPLING & set(u.marks)) for u in battle.force(side))
    return len(wrecks) - destroyed + crippled, destroyed


def _fates(battle: Battle) -> Iterator[tuple[Figure, Fate | None]]:
    for unit in battle.present:
        for figure in unit.figures:
            if figure.side != unit.side:
                yield figure, "captured"
            else:
                yield figure, _hurt(figure, "accompanied" if _kept(battle, unit) else "straggler")
    for gone in battle.gone:
        yield gone.figure, _fate_of(gone)


def _fate_of(gone: Gone) -> Fate | None:
    if gone.fate == "captured":
        return "captured"
    return _hurt(gone.figure, "evacuated" if gone.fate in ("evacuated", "left") else "straggler")


def _hurt(figure: Figure, if_serious: Fate) -> Fate | None:
    if figure.wound == "dead":
        return "dead"
    if figure.wound == "serious" or figure.down:
        return if_serious
    return "light" if figure.wound == "light" else None


def _kept(battle: Battle, unit: Unit) -> bool:
    if unit.aboard:
        return True
    friends = battle.fighting(unit.side)
    return any(unit.range_to(f) <= unit.radius + f.radius + _COMPANY for f in friends)
