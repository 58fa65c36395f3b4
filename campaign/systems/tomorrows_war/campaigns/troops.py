"""A platoon's teams and assets, as units for a battle. None has its number yet."""

from collections.abc import Iterator, Sequence

from campaign.systems.tomorrows_war.armoury import SAW, STOCK_WEAPONS
from campaign.systems.tomorrows_war.battle import Reserve
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS, OWN_TEAM
from campaign.systems.tomorrows_war.campaigns.roster import Platoon, Post, Soldier, Team
from campaign.systems.tomorrows_war.campaigns.state import Orders
from campaign.systems.tomorrows_war.forces import TEAM_LEADER, Figure, Tech, Unit
from campaign.systems.tomorrows_war.people import GIVEN_NAMES
from campaign.systems.tomorrows_war.weapons import Weapon

COMMANDS: dict[Post, int] = {
    "platoon leader": 3,
    "platoon sergeant": 3,
    "squad leader": 2,
    "team leader": 1,
}
_ARMOURY = {weapon.name.casefold(): weapon for weapon in STOCK_WEAPONS}


def committed(platoon: Platoon, side: int, orders: Orders) -> list[Unit]:
    """Return the units that start a battle: the teams, then headquarters, then the assets."""
    units = [
        _team(platoon, side, team, platoon.fit(team)) for team in map(platoon.team, orders.teams)
    ]
    for team in platoon.teams:
        if attached := [soldier for soldier in platoon.fit(team) if soldier.id in orders.attached]:
            units.append(_team(platoon, side, team, attached))
    if platoon.interpreter:
        units[0].traits += ("interpreter",)
    return units + [unit for asset in orders.assets for unit in _asset(platoon, side, asset)]


def reserves(platoon: Platoon, side: int, orders: Orders) -> Iterator[Reserve]:
    """Yield what is left to be called up in the course of the battle."""
    for team in platoon.fireteams:
        if team.id not in orders.teams and OWN_TEAM in platoon.assets:
            unit = _team(platoon, side, team, platoon.fit(team))
            yield Reserve(name=team.name, cost=platoon.assets[OWN_TEAM], units=[unit])
    for asset, cost in platoon.assets.items():
        if ASSETS[asset].troops and asset not in orders.assets:
            yield Reserve(name=ASSETS[asset].name, cost=cost, units=_asset(platoon, side, asset))


def _team(platoon: Platoon, side: int, team: Team, soldiers: Sequence[Soldier]) -> Unit:
    figures = [_figure(side, soldier) for soldier in soldiers]
    # A team goes out with a leader and all its weapons, whoever is away.
    away = (s for s in platoon.members(team) if s.status != "fit" and s.weapon)
    hands = sorted((f for f in figures if not f.weapon), key=lambda figure: figure.command)
    for gunner, figure in zip(() if team.headquarters else away, hands, strict=False):
        figure.weapon = _weapon(gunner.weapon)
    if not (team.headquarters or any(figure.command for figure in figures)):
        figures[0].command = TEAM_LEADER
    return Unit(
        id="",
        name=team.name,
        side=side,
        figures=figures,
        strength=len(figures),
        confidence=platoon.confidence,
        supply=platoon.supply,
        armour=platoon.armour,
        tech=_tech(platoon.tech),
        marks=(*team.developments, *team.fatigue),
    )


def _figure(side: int, soldier: Soldier) -> Figure:
    return Figure(
        id="",
        name=soldier.name,
        side=side,
        quality=soldier.quality,
        morale=soldier.morale,
        role="medic" if soldier.post == "medic" else "soldier",
        weapon=_weapon(soldier.weapon),
        command=COMMANDS.get(soldier.post, 0),
        rating=soldier.rating,
        serial=soldier.id,
        team=soldier.team,
        officer=soldier.post == "platoon leader",
        point_man=soldier.point_man,
    )


def _weapon(name: str) -> Weapon | None:
    return _ARMOURY.get(name.casefold(), Weapon(name=name, weight="light", ap=1)) if name else None


def _tech(level: int) -> Tech:
    return Tech(weapons=level, armour=level, stealth=level, sensors=level)


def _asset(platoon: Platoon, side: int, asset: str) -> list[Unit]:
    """Return an asset's troops, whose ratings are house values."""
    units = []
    for index, kind in enumerate(ASSETS[asset].troops):
        special = kind == "special"
        first = len(asset) * 5 + index * 4 + side * 11
        figures = [
            Figure(
                id="",
                name=GIVEN_NAMES[(first + n) % len(GIVEN_NAMES)],
                side=side,
                quality=10 if special else 6,
                morale=10 if special else 8,
                weapon=SAW if n == 1 else None,
                command=TEAM_LEADER * (n == 0),
            )
            for n in range(4 if special else 6)
        ]
        unit = Unit(id="", name="Militia", side=side, figures=figures, strength=len(figures))
        if special:
            unit.name = ("Wraith", "Shade", "Spectre")[index + len(ASSETS[asset].troops) - 1]
            unit.confidence, unit.armour, unit.tech = "high", "light", _tech(platoon.tech)
        unit.traits = ("stealthy",) if special else ("irregular",)
        units.append(unit)
    return units
