"""Turning a scenario into a battle that is ready to be set up."""

from collections.abc import Iterator, Sequence
from typing import get_args

from campaign import names
from campaign.systems.tomorrows_war import armoury, marks, notes
from campaign.systems.tomorrows_war.battle import Battle, Deck, Side
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.forces import Figure, Tech, Trait, Unit, majority
from campaign.systems.tomorrows_war.marks.troops import MACHINES
from campaign.systems.tomorrows_war.populace import Band, HotSpot, Mob, Uprising
from campaign.systems.tomorrows_war.rules import net
from campaign.systems.tomorrows_war.rules.checks import shifted
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.specs import FigureSpec, Ratings, SideSpec, UnitSpec
from campaign.systems.tomorrows_war.steps import AnyStep
from campaign.systems.tomorrows_war.steps.deploy import Deploy, SetUp
from campaign.systems.tomorrows_war.steps.prelude import Prelude
from campaign.systems.tomorrows_war.steps.reconnoitre import PlaceHotSpots
from campaign.systems.tomorrows_war.steps.turn import StartTurn
from campaign.systems.tomorrows_war.support import Blast, Support
from campaign.table import grid
from campaign.table.grid import Point

_COMMANDS = {None: 0, "team": 1, "squad": 2, "platoon": 3}


def muster(scenario: Scenario) -> Battle:
    """Return a scenario's battle, with no unit on the table yet."""
    sides = [side.name for side in scenario.sides]
    units = [_unit(scenario, *entry) for entry in _numbered(scenario)]
    numbers = {names.fold(unit.name): unit.id for unit in units}
    for unit, (_, _, spec) in zip(units, _numbered(scenario), strict=True):
        unit.control, unit.aboard, unit.operator = (
            name and numbers[names.fold(name)]
            for name in (spec.control, spec.aboard, spec.operator)
        )
        unit.hidden |= bool(unit.aboard is None and marks.total(unit, "starts-hidden"))
    battle = Battle(
        title=scenario.title,
        briefing=scenario.briefing,
        turns=scenario.turns,
        table=scenario.table.table(),
        effects=tuple(feature.effect for feature in scenario.table.features),
        sides=[
            _side(spec, [unit for unit in units if unit.side == index], _conditions(scenario))
            for index, spec in enumerate(scenario.sides)
        ],
        objectives=tuple(scenario.objectives),
        units=units,
        muster=sum(len(unit.figures) for unit in units),
        initiative=sides.index(scenario.initiative) if scenario.initiative else None,
        keeps_initiative=scenario.keeps_initiative,
        initiative_turns=scenario.initiative_turns,
        house_rules=scenario.house,
        winning_margin=scenario.winning_margin,
        variable_length=scenario.variable_length,
        uses_stress=scenario.stress is not None,
        insurgency_level=scenario.insurgency_level,
        uprising=next(_uprisings(scenario), None),
        mobs=[
            Mob(
                name=m.name, at=m.at, steered_by=sides.index(m.steered_by) if m.steered_by else None
            )
            for m in scenario.mobs
        ],
        deck=Deck(cards=deck.whole()) if scenario.fog_of_war or scenario.thick_fog else None,
        thick_fog=scenario.thick_fog,
        night=scenario.night,
        structures={f.name: built for f in scenario.table.features if (built := f.structure)},
    )
    _weigh_the_forces(battle)
    return battle


def opening(scenario: Scenario) -> list[AnyStep]:
    """Return the steps that set a battle up and start it, in order."""
    places = {n: (spec.at, *spec.or_at) for n, _, spec in _numbered(scenario) if spec.or_at}
    choosers = [index for index, side in enumerate(scenario.sides) if side.zone]
    first = [index for index in choosers if scenario.sides[index].name == scenario.deploys_first]
    rounds = (first, [index for index in choosers if index not in first])
    spots = [PlaceHotSpots() for side in scenario.sides if side.places_hot_spots and side.hot_spots]
    deployments = (Deploy(who=tuple(who)) for who in rounds if who)
    return [*spots, SetUp(places=places), *deployments, Prelude(), StartTurn()]


def _weigh_the_forces(battle: Battle) -> None:
    """Irregulars alone never have the initiative, and against their own kind are as Regulars."""
    regular = {u.side for u in battle.units if u.fighters and not u.irregular}
    if len(regular) == 1:
        [battle.initiative], battle.keeps_initiative = regular, True
    recruits = [battle.uprising.recruit] if battle.uprising else []
    for unit in () if regular else (*battle.units, *recruits):
        unit.traits = tuple(trait for trait in unit.traits if trait != "irregular")


def _uprisings(scenario: Scenario) -> Iterator[Uprising]:
    weapons = scenario.armoury
    for index, side in enumerate(scenario.sides):
        if side.hot_spots:
            table = tuple(
                Band(
                    **band.model_dump(exclude={"weapons"}),
                    weapons=tuple(weapons[name.casefold()] for name in band.weapons),
                )
                for band in side.reinforcements or ()
            )
            recruit = UnitSpec.model_validate({"name": "Band", "figures": ["A"], "at": "A1"})
            yield Uprising(
                side=index,
                hot_spots=[HotSpot(number=n, at=at) for n, at in enumerate(side.hot_spots, 1)],
                table=table or armoury.VOLUNTEERS,
                recruit=_unit(scenario, "0", index, recruit).model_copy(update={"post": None}),
                automatic=side.always_reinforced,
            )


def _numbered(scenario: Scenario) -> Iterator[tuple[str, int, UnitSpec]]:
    """Number the first side's units from 1, and the second's from the next ten."""
    starts = (1, 10 * (1 + (len(scenario.sides[0].units) - 1) // 10) + 1)
    for index, side in enumerate(scenario.sides):
        for number, spec in enumerate(side.units, starts[index]):
            yield str(number), index, spec


def _side(spec: SideSpec, units: list[Unit], conditions: tuple[str, ...]) -> Side:
    backing = spec.backing()
    backing.support += [support for unit in units for support in _mortars(unit)]
    backing.airmobile = any(unit.hull and unit.hull.mobility == "vtol" for unit in units)
    return Side(
        name=spec.name,
        edge=spec.edge,
        briefing=spec.briefing,
        initiative_die=spec.initiative_die or majority(unit.quality for unit in units),
        initiative_bonus=spec.initiative_bonus,
        aid_posts=tuple(spec.aid_posts),
        zone=spec.zone,
        civilians=spec.civilians,
        notes=tuple(notes.on_force(spec)),
        opening_card=spec.opening_card,
        may_hide=spec.may_hide or any(unit.hidden for unit in units),
        marks=conditions,
        backing=backing,
    )


def _conditions(scenario: Scenario) -> tuple[str, ...]:
    return ("bad-air",) * scenario.bad_air + ("odd-gravity",) * scenario.odd_gravity


def _mortars(unit: Unit) -> Iterator[Support]:
    """Yield a mortar team as something that others can call on. A hidden one is left out."""
    weapons = (figure.weapon for figure in unit.figures if figure.weapon)
    mortar = next((w for w in weapons if w.kind == "mortar" and w.weight != "heavy"), None)
    if mortar and "weapon-team" in unit.traits and not unit.hidden:
        radius = 3 if mortar.weight == "light" else 4
        blast = Blast(
            name=unit.name,
            ap=mortar.ap,
            at=mortar.at,
            gun=mortar.gun,
            radius=radius,
            die=unit.quality,
        )
        yield Support(mission="artillery", blast=blast, tech=unit.tech.weapons, unit=unit.id)


def _unit(scenario: Scenario, number: str, side: int, spec: UnitSpec) -> Unit:
    shared, hull = set(Ratings.model_fields), scenario.hull_of(spec)
    design = scenario.design_of(spec)
    rated = Ratings(
        **scenario.sides[side].model_dump(include=shared)
        | ({"tech": design.tech} if design and design.tech else {})
        | spec.model_dump(include=shared, exclude_unset=True)
    )
    given = marks.with_what_they_bring(
        [*rated.traits, *(design.attributes(hull) if design and hull else ())]
    )
    unfit = {*(marks.OF_THE_BODY if hull else ()), *(() if scenario.night else ["no-night-vision"])}
    attributes = [trait for trait in given if trait in marks.MARKS and trait not in unfit]
    figures = [
        _figure(scenario, f"{number}.{index}", side, spec, figure, rated, attributes)
        for index, figure in enumerate(scenario.people(spec), 1)
    ]
    figures[-1].point_man = "point-man" in spec.perks
    ahead = scenario.table.table().middle(scenario.sides[1 - side].edge)
    return Unit(
        id=number,
        name=spec.name,
        side=side,
        figures=figures,
        strength=sum(figure.fights for figure in figures),
        post=None if spec.aboard else spec.at,
        arrives=spec.due,
        arrives_on=spec.arrives_on,
        confidence=rated.confidence,
        supply=rated.supply,
        armour=rated.armour,
        tech=Tech(
            weapons=rated.weapons_tech or rated.tech,
            armour=rated.armour_tech or rated.tech,
            stealth=rated.stealth_tech or rated.tech,
            sensors=rated.sensors_tech or rated.tech,
        ),
        traits=tuple(trait for trait in get_args(Trait) if trait in given),
        mixed_dice=scenario.mixed_dice,
        hidden=spec.hidden,
        ambush=spec.ambush,
        marks=(*spec.perks, *attributes, *_conditions(scenario)),
        stress=scenario.stress or 0,
        hull=hull,
        facing=_facing(spec, ahead) if hull else 0,
        entry=spec.entry,
        beat=tuple(spec.beat),
        standing={"bots": "controlled"} if spec.controlled else {},
    )


def _facing(spec: UnitSpec, ahead: Point) -> float:
    return grid.COMPASS[spec.facing] if spec.facing else round(grid.bearing(spec.at, ahead))


def _figure(
    scenario: Scenario,
    number: str,
    side: int,
    unit: UnitSpec,
    spec: FigureSpec,
    rated: Ratings,
    attributes: Sequence[str],
) -> Figure:
    """Return one person or machine. A dumb bot's dice go by its Tech Level."""
    quality, morale = int(spec.quality or rated.quality), int(spec.morale or rated.morale)
    dumb = any("dumb" in marks.MARKS[mark].adds for mark in attributes)
    robot = spec.robot or any(mark.id in attributes for mark in MACHINES)
    if robot:
        quality, morale = net.grid_die(rated.tech) if dumb else max(8, min(10, quality)), 10
    elif "frenzy-drugs" in attributes:
        quality = max(quality, min(10, shifted(quality, 1)))
    return Figure(
        id=number,
        name=spec.name,
        side=side,
        quality=quality,
        morale=morale,
        role=spec.role,
        weapon=scenario.armoury[spec.weapon.casefold()] if spec.weapon else None,
        command=_COMMANDS[spec.leads],
        rating=spec.rating,
        origin=unit.name,
        traits=spec.traits,
        robot=robot,
    )
