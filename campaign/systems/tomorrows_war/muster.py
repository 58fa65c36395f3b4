"""Turning a scenario into a battle that is ready to be set up."""

from collections.abc import Iterator

from campaign import names
from campaign.systems.tomorrows_war import armoury, notes
from campaign.systems.tomorrows_war.battle import Battle, Deck, Side
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.forces import Figure, Tech, Unit, majority
from campaign.systems.tomorrows_war.populace import Band, HotSpot, Mob, Uprising
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.specs import Ratings, SideSpec, UnitSpec
from campaign.systems.tomorrows_war.steps import AnyStep
from campaign.systems.tomorrows_war.steps.deploy import Deploy, SetUp
from campaign.systems.tomorrows_war.steps.prelude import Prelude
from campaign.systems.tomorrows_war.steps.reconnoitre import PlaceHotSpots
from campaign.systems.tomorrows_war.steps.turn import StartTurn

_COMMANDS = {None: 0, "team": 1, "squad": 2, "platoon": 3}


def muster(scenario: Scenario) -> Battle:
    """Return a scenario's battle, with no unit on the table yet."""
    sides = [side.name for side in scenario.sides]
    units = [_unit(scenario, *entry) for entry in _numbered(scenario)]
    numbers = {names.fold(unit.name): unit.id for unit in units}
    for unit, (_, _, spec) in zip(units, _numbered(scenario), strict=True):
        unit.control = spec.control and numbers[names.fold(spec.control)]
    battle = Battle(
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
        initiative=sides.index(scenario.initiative) if scenario.initiative else None,
        keeps_initiative=scenario.keeps_initiative,
        initiative_turns=scenario.initiative_turns,
        house_rules=scenario.house_rules,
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


def _side(spec: SideSpec, units: list[Unit]) -> Side:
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
        may_hide=spec.may_hide or any(unit.hidden for unit in spec.units),
    )


def _unit(scenario: Scenario, number: str, side: int, spec: UnitSpec) -> Unit:
    shared = set(Ratings.model_fields)
    rated = Ratings(
        **scenario.sides[side].model_dump(include=shared)
        | spec.model_dump(include=shared, exclude_unset=True)
    )
    weapons = scenario.armoury
    figures = [
        Figure(
            id=f"{number}.{index}",
            name=figure.name,
            side=side,
            quality=figure.quality or rated.quality,
            morale=figure.morale or rated.morale,
            role=figure.role,
            weapon=weapons[figure.weapon.casefold()] if figure.weapon else None,
            command=_COMMANDS[figure.leads],
            rating=figure.rating,
            point_man="point-man" in spec.perks and index == len(spec.figures),
            origin=spec.name,
            traits=figure.traits,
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
        traits=rated.traits,
        mixed_dice=scenario.mixed_dice,
        hidden=spec.hidden,
        ambush=spec.ambush,
        marks=tuple(spec.perks),
        stress=scenario.stress or 0,
    )
