"""The forces that a campaign starts with, and the soldiers who join them later."""

from random import Random

from campaign import names
from campaign.referee.terms import Terms
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS
from campaign.systems.tomorrows_war.campaigns.packs import packs
from campaign.systems.tomorrows_war.campaigns.roster import (
    Entry,
    Insurgency,
    Platoon,
    Role,
    Soldier,
    Team,
)
from campaign.systems.tomorrows_war.campaigns.state import Campaign
from campaign.systems.tomorrows_war.people import SURNAMES

_RANKS: dict[Role, str] = {
    "platoon leader": "Lt",
    "platoon sergeant": "SSgt",
    "squad leader": "Sgt",
    "team leader": "Cpl",
    "medic": "Doc",
    "rifleman": "Pvt",
}
_CALLSIGNS = (
    ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot"),
    ("Anvil", "Blade", "Cinder", "Dagger", "Ember", "Flint"),
)
_SQUADS = ("1st Squad", "2nd Squad", "3rd Squad")
FIRETEAM: tuple[tuple[Role, str], ...] = (
    ("team leader", ""),
    ("rifleman", "SAW"),
    ("rifleman", "grenade launcher"),
    ("rifleman", ""),
)
_HEADQUARTERS: tuple[Role, ...] = ("platoon leader", "platoon sergeant", "medic")


def new_campaign(terms: Terms) -> Campaign:
    """Return a campaign that is ready for its first turn."""
    pack = packs()[terms.pack] if terms.pack else None
    asymmetric = pack is not None or terms.kind == "insurgency"
    usual = ("First Platoon", "The Resistance") if asymmetric else ("Blue Platoon", "Red Platoon")
    sides = pack.sides if pack else usual
    surnames = Random(terms.salt).sample(SURNAMES, len(SURNAMES))
    first = _platoon(0, sides[0], surnames)
    first.interpreter = asymmetric
    return Campaign(
        name=terms.name or (pack.title if pack else "Tour of Duty"),
        setting=terms.setting or (pack.setting if pack else ""),
        length=len(pack.battles) if pack else terms.turns,
        pack=terms.pack,
        forces=(first, _insurgency(sides[1]) if asymmetric else _platoon(1, sides[1], surnames)),
    )


def fresh_name(platoon: Platoon, role: Role) -> str:
    """Return a name that no one in a platoon has had."""
    used = {word for soldier in platoon.soldiers for word in names.words(soldier.name)}
    start = platoon.issued * 37 + ord(platoon.prefix)
    surnames = (SURNAMES[(start + n) % len(SURNAMES)] for n in range(len(SURNAMES)))
    free = (surname for surname in surnames if names.fold(surname) not in used)
    return f"{_RANKS[role]} {next(free, f'{SURNAMES[start % len(SURNAMES)]} {platoon.issued}')}"


def enrol(platoon: Platoon, team: Team, name: str, role: Role, turn: int) -> Soldier:
    """Add a soldier with the platoon's own ratings."""
    soldier = Soldier(
        id=platoon.new_id(),
        name=name,
        team=team.id,
        role=role,
        quality=platoon.quality,
        morale=platoon.morale,
        record=[Entry(turn=turn, text=f"Joined {team.name}.")],
    )
    platoon.soldiers.append(soldier)
    return soldier


def _platoon(side: int, name: str, surnames: list[str]) -> Platoon:
    platoon = Platoon(
        name=name,
        prefix="b" if side else "a",
        quality=8,
        morale=10,
        confidence="confident",
        supply="normal",
        armour="light",
        assets={asset.id: asset.cost for asset in ASSETS.values()},
    )

    def add(team: Team, places: list[tuple[Role, str]]) -> None:
        platoon.teams.append(team)
        for role, weapon in places:
            soldier = enrol(platoon, team, f"{_RANKS[role]} {surnames.pop()}", role, 0)
            soldier.weapon, soldier.rating = weapon, int(role.startswith("platoon"))

    command = Team(id=platoon.new_id(), name="Command", headquarters=True)
    add(command, [(role, "") for role in _HEADQUARTERS])
    for index, callsign in enumerate(_CALLSIGNS[side]):
        leader: list[tuple[Role, str]] = [] if index % 2 else [("squad leader", "")]
        add(
            Team(id=platoon.new_id(), name=callsign, squad=_SQUADS[index // 2]),
            [*leader, *FIRETEAM],
        )
    return platoon


def _insurgency(name: str) -> Insurgency:
    return Insurgency(name=name, quality=6, morale=8, confidence="low", supply="poor")
