"""A platoon's teams and assets, as units for a battle. None has its number yet."""

from collections.abc import Iterator, Sequence

from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.battle import Reserve
from campaign.systems.tomorrows_war.campaigns import attachments
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS, OWN_SQUAD, OWN_TEAM
from campaign.systems.tomorrows_war.campaigns.roster import Platoon, Role, Soldier, Team
from campaign.systems.tomorrows_war.campaigns.state import Orders
from campaign.systems.tomorrows_war.forces import TEAM_LEADER, Figure, Tech, Unit
from campaign.systems.tomorrows_war.weapons import Weapon

COMMANDS: dict[Role, int] = {
    "platoon leader": 3,
    "platoon sergeant": 3,
    "squad leader": 2,
    "team leader": 1,
}
_ARMOURY = {weapon.name.casefold(): weapon for weapon in STOCK_WEAPONS}


def committed(platoon: Platoon, side: int, orders: Orders) -> dict[str, list[Unit]]:
    """Return who starts a battle, by the id of each team, then headquarters, then each asset."""
    parties = {
        team.id: [_team(platoon, side, team, platoon.fit(team))]
        for team in map(platoon.team, orders.teams)
    }
    for team in platoon.teams:
        if attached := [soldier for soldier in platoon.fit(team) if soldier.id in orders.attached]:
            parties[team.id] = [_team(platoon, side, team, attached)]
    first = next(iter(parties.values()))[0]
    if platoon.interpreter:
        first.traits += ("interpreter",)
    if platoon.scout:
        first.marks += ("indigenous-scout",)
    return parties | {asset: attachments.units(platoon, side, asset) for asset in orders.assets}


def reserves(platoon: Platoon, side: int, orders: Orders) -> Iterator[Reserve]:
    """Yield what is left to be called up in the course of the battle, and can be paid for."""
    prices = {k: cost for k, cost in platoon.assets.items() if cost <= orders.momentum_left}
    for team in platoon.fireteams:
        if team.id not in orders.teams and OWN_TEAM in prices:
            unit = _team(platoon, side, team, platoon.fit(team))
            yield Reserve(name=team.name, cost=prices[OWN_TEAM], units=[unit])
    for asset, cost in prices.items():
        if asset not in (OWN_TEAM, OWN_SQUAD, *orders.assets):
            yield Reserve(
                name=ASSETS[asset].name,
                cost=cost,
                units=attachments.units(platoon, side, asset),
                support=attachments.support(platoon, asset),
            )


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
        role="medic" if soldier.role == "medic" else "soldier",
        weapon=_weapon(soldier.weapon),
        command=COMMANDS.get(soldier.role, 0),
        rating=soldier.rating,
        serial=soldier.id,
        team=soldier.team,
        officer=soldier.role == "platoon leader",
        point_man=soldier.point_man,
    )


def _weapon(name: str) -> Weapon | None:
    return _ARMOURY.get(name.casefold(), Weapon(name=name, weight="light", ap=1)) if name else None


def _tech(level: int) -> Tech:
    return Tech(weapons=level, armour=level, stealth=level, sensors=level)
