"""Traits that change whether troops stand, and whether they do as they are told."""

from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.command import RESPONSE
from campaign.systems.fast_and_dirty.advanced.moments import balked, only_moving
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Journey, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.orders import Activation, Order
from campaign.systems.fast_and_dirty.rules import morale, movement, sight
from campaign.systems.fast_and_dirty.rules.morale import MORALE
from campaign.systems.fast_and_dirty.rules.movement import CHARGE, RETIRE
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.assaulting import Assault

#: The inches within which terror, a controller or a vehicle is felt, and an enemy is heeded.
_TERROR, _CONTROL, _REVERED, _HESITANT, _UPLINK = 8, 12, 12, 15, 10


def _for_morale(trial: Trial) -> bool:
    return trial.purpose == MORALE


def _under_fire(case: Case) -> bool:
    return morale.marker(case.battle, case.unit) == "under-fire"


def _terrified(case: Case) -> bool:
    battle, unit = case.battle, case.unit
    near = (
        (e for e in battle.known_enemies(unit) if unit.is_within(_TERROR, e))
        if unit.position
        else ()
    )
    fearsome = any(
        battle.has(one, "Terrifying") for e in near for one in (e, *e.characters) if one.fit
    )
    return fearsome and not battle.has(unit, "Fearless")


def _controlled(battle: Battle, unit: Unit) -> tuple[str, ...]:
    near = (o for o in battle.force(unit.side) if unit.position and unit.is_within(_CONTROL, o))
    minds = (one for other in (unit, *near) for one in (other, *other.characters))
    led = any("Mind Controller" in one.traits and one.fit and not one.leaderless for one in minds)
    return ("Fanatic", "Relentless") * led


def _reverent(battle: Battle, unit: Unit) -> tuple[str, ...]:
    idols = (other for other in battle.force(unit.side) if other.vehicle and unit.position)
    return ("Fearless", "Brave") * any(unit.is_within(_REVERED, idol) for idol in idols)


def _idol_falls(play: Play[Battle], case: Case) -> None:
    battle, vehicle = case.battle, case.unit
    for unit in battle.friends(vehicle):
        if unit.is_within(_REVERED, vehicle) and battle.has(unit, "Tech Reverence"):
            unit.shaken = "a vehicle lost"


def _hangs_back(journey: Journey) -> bool:
    battle, unit, path = journey.battle, journey.unit, journey.path
    nearer = movement.clearance(battle, unit, path[-1]) < movement.clearance(battle, unit, path[0])
    return (
        journey.pace not in (RETIRE, CHARGE)
        and _under_fire(journey)
        and not nearer
        and bool(battle.known_enemies(unit))
    )


def _unhurried(case: Case) -> bool:
    return not (case.unit.last_stand or "berserk" in case.unit.moods)


def _cling_to_cover(play: Play[Battle], case: Case, order: Order) -> Order:
    battle, unit, travel = case.battle, case.unit, order.travel
    leaves = (
        travel
        and sight.shelter(battle, unit)
        and not sight.shelter(battle, unit.imagined(travel.path[-1]))
    )
    if not (leaves and _under_fire(case)):
        return order
    return (
        order
        if testing.passes(play, unit, "caution", ("breaks cover", "stays in cover"))
        else balked(case.unit, order)
    )


def _flinch(play: Play[Battle], case: Case, order: Order) -> Order:
    if not (isinstance(order.travel, Assault) and _unhurried(case)):
        return order
    return (
        order
        if testing.passes(play, case.unit, "timidity", ("goes in", "hangs back"))
        else balked(case.unit, order)
    )


def _dither(play: Play[Battle], case: Case, order: Order) -> Order:
    battle, unit = case.battle, case.unit
    pressed = unit.marker or battle.enemy_within(unit, _HESITANT)
    if pressed or order.action == "hold" or not _unhurried(case):
        return order
    if testing.passes(play, unit, "hesitation", ("acts", "hesitates")):
        return order
    return only_moving(
        unit, order, None if sight.shelter(battle, unit) else movement.to_better_cover(battle, unit)
    )


def _fire_up(play: Play[Battle], activation: Activation) -> None:
    activation.unit.moods += ("charging",) * isinstance(activation.order.travel, Assault)


def _dependence(trial: Trial) -> int:
    return 1 if trial.unit.characters else -trial.unit.leaderless


def _linked(case: Case) -> bool:
    return not points.CUT_OFF(case)


TRAITS = (
    trait("Brave", "One of its morale dice is a success.", points.SURE_DICE.add(1, _for_morale)),
    trait("Shaky", "One of its morale dice is a failure.", points.SURE_DICE.add(-1, _for_morale)),
    trait("Fanatic", "It is never broken.", points.UNBREAKABLE.holds()),
    trait("Fearless", "Terror does not make it test morale."),
    trait("Terrifying", 'An enemy that activates within 8" of it must test morale.'),
    trait("Grizzled", "Its Resolve counts one level higher.", points.RESOLVE.add(1)),
    trait(
        "Gene Troopers",
        "It tests morale only when it is both broken and Under Fire.",
        points.NEED_NOT_TEST.holds(
            lambda case: not (case.unit.marker and morale.broken(case.battle, case.unit))
        ),
    ),
    trait(
        "Relentless",
        "It ignores being Under Fire or Pinned, has no cover, and leaves its wounded.",
        points.MARKER.becomes(""),
        points.COVER.becomes(0),
    ),
    trait(
        "Hardened",
        "It ignores being Under Fire until its first casualty, and can leave its wounded freely.",
        points.MARKER.becomes(
            "",
            lambda case: (
                case.unit.marker == "under-fire"
                and not any(f.hurt >= f.wounds for f in case.unit.figures)
                and "casualty" not in case.unit.used
            ),
        ),
        points.FELLED.does(lambda play, casualty: casualty.unit.use("casualty")),
    ),
    trait(
        "Gung Ho",
        "It ignores being Under Fire when it assaults.",
        points.ACTIVATES.does(_fire_up),
        points.MARKER.becomes(
            "", lambda case: case.unit.marker == "under-fire" and "charging" in case.unit.moods
        ),
        points.RATE.add(2, lambda journey: journey.pace == CHARGE and _under_fire(journey)),
    ),
    trait(
        "Aggressive",
        "Under Fire, it moves only toward the enemy, and ignores Command Response.",
        points.CANNOT_GO.holds(
            _hangs_back, "is Aggressive and Under Fire, so moves only toward the enemy"
        ),
        points.RESPONSIVE.holds(_under_fire),
    ),
    trait(
        "Cautious",
        "Under Fire, it must pass a Quality test to leave cover.",
        points.OBEYS.change(_cling_to_cover),
    ),
    trait("Timid", "It must pass a Quality test to assault.", points.OBEYS.change(_flinch)),
    trait(
        "Hesitant",
        """With no marker, and no enemy within 15", it must pass a Quality test to act. If it \
fails it can only take cover.""",
        points.OBEYS.change(_dither),
    ),
    trait(
        "Dependent",
        """For Command Response it has a further +1 with a character, or -1 with neither a \
character nor its squad leader.""",
        points.TEST_BONUS.add(_dependence, lambda trial: trial.purpose == RESPONSE),
    ),
    trait(
        "Uplink",
        """While it has comms, it ignores Command Response if it has no untreated wounded, and \
fire priority if no enemy is within 10".""",
        points.RESPONSIVE.holds(lambda case: _linked(case) and not case.unit.wounded),
        points.PICKS_FREELY.holds(
            lambda case: _linked(case) and not case.battle.enemy_within(case.unit, _UPLINK)
        ),
    ),
    trait(
        "Hivemind",
        'Within 12" of a Mind Controller it is Fanatic and Relentless.',
        grants=_controlled,
    ),
    trait(
        "Mind Controller",
        "This figure, or this squad's leader, controls Hivemind units and is one of them.",
        points.MINDS_ITS_LEADER.holds(),
        grants=lambda battle, unit: ("Hivemind",),
    ),
    trait(
        "Tech Reverence",
        """Within 12" of a friendly vehicle it is Fearless and Brave. If one is destroyed so \
near, it must test morale.""",
        grants=_reverent,
    ),
    rule("terror", points.MUST_TEST.holds(_terrified)),
    rule("Tech Reverence", points.WRECKED.does(_idol_falls)),
)
