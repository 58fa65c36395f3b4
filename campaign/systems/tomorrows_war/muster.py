"""Turning a scenario into a battle that is ready to be set up."""

from collections.abc import Iterator

from campaign.systems.tomorrows_war.battle import Battle, Side
from campaign.systems.tomorrows_war.forces import Figure, Tech, Unit, majority
from campaign.systems.tomorrows_war.scenario import Ratings, Scenario, SideSpec, UnitSpec
from campaign.systems.tomorrows_war.steps import AnyStep
from campaign.systems.tomorrows_war.steps.deploy import Deploy, SetUp
from campaign.systems.tomorrows_war.steps.turn import StartTurn

_COMMANDS = {None: 0, "team": 1, "squad": 2, "platoon": 3}


def muster(scenario: Scenario) -> Battle:
    """Return a scenario's battle, with no unit on the table yet."""
    names = [side.name for side in scenario.sides]
    units = [_unit(scenario, *entry) for entry in _numbered(scenario)]
    return Battle(
        title=scenario.title,
        briefing=scenario.briefing,
        turns=scenario.turns,
        table=scenario.table.table(),
        effects=tuple(feature.effect for feature in scenario.table.features),
        sides=[
            _side(spec, [unit for unit in units if unit.side == index])
            for index, spec in enumerate(scenario.sides)
        ],
        objectives=tuple(scenario.objectives),
        units=units,
        muster=sum(len(unit.figures) for unit in units),
        initiative=names.index(scenario.initiative) if scenario.initiative else None,
        keeps_initiative=scenario.keeps_initiative,
    )


def opening(scenario: Scenario) -> list[AnyStep]:
    """Return the steps that set a battle up and start it, in order."""
    places = {n: (spec.at, *spec.or_at) for n, _, spec in _numbered(scenario) if spec.or_at}
    choosers = [index for index, side in enumerate(scenario.sides) if side.zone]
    first = [index for index in choosers if scenario.sides[index].name == scenario.deploys_first]
    rounds = (first, [index for index in choosers if index not in first])
    return [SetUp(places=places), *(Deploy(who=tuple(who)) for who in rounds if who), StartTurn()]


def _numbered(scenario: Scenario) -> Iterator[tuple[str, int, UnitSpec]]:
    """Number the first side's units from 1, and the second's from the next ten."""
    starts = (1, 10 * (1 + (len(scenario.sides[0].units) - 1) // 10) + 1)
    for index, side in enumerate(scenario.sides):
        for number, spec in enumerate(side.units, starts[index]):
            yield str(number), index, spec


def _side(spec: SideSpec, units: list[Unit]) -> Side:
    return Side(
        name=spec.name,
        edge=spec.edge,
        briefing=spec.briefing,
        initiative_die=spec.initiative_die or majority(unit.quality for unit in units),
        initiative_bonus=spec.initiative_bonus,
        aid_posts=tuple(spec.aid_posts),
        zone=spec.zone,
        may_hide=spec.may_hide or any(unit.hidden for unit in spec.units),
    )


def _unit(scenario: Scenario, number: str, side: int, spec: UnitSpec) -> Unit:
    shared = set(Ratings.model_fields)
    rated = Ratings(
        **scenario.sides[side].model_dump(include=shared)
        | spec.model_dump(include=shared, exclude_unset=True)
    )
    armoury = scenario.armoury
    figures = [
        Figure(
            id=f"{number}.{index}",
            name=figure.name,
            side=side,
            quality=figure.quality or rated.quality,
            morale=figure.morale or rated.morale,
            role=figure.role,
            weapon=armoury[figure.weapon.casefold()] if figure.weapon else None,
            command=_COMMANDS[figure.leads],
            rating=figure.rating,
        )
        for index, figure in enumerate(spec.figures, 1)
    ]
    return Unit(
        id=number,
        name=spec.name,
        side=side,
        figures=figures,
        strength=sum(figure.fights for figure in figures),
        post=spec.at,
        arrives=spec.arrives,
        confidence=rated.confidence,
        supply=rated.supply,
        armour=rated.armour,
        tech=Tech(
            weapons=rated.weapons_tech or rated.tech,
            armour=rated.armour_tech or rated.tech,
            stealth=rated.stealth_tech or rated.tech,
            sensors=rated.sensors_tech or rated.tech,
        ),
        traits=rated.traits,
        mixed_dice=scenario.mixed_dice,
        hidden=spec.hidden,
        ambush=spec.ambush,
    )
