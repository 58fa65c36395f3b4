"""Traits that change how troops fire and assault."""

from dataclasses import replace

from campaign.dice.pool import shown
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.fire import pin
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Hit, Shot, Slaughter
from campaign.systems.fast_and_dirty.hooks import Effect, Rule, trait
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.rules import shooting
from campaign.systems.fast_and_dirty.rules.assault import NERVE
from campaign.systems.fast_and_dirty.steps import firing, hits, testing
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import counted, strong

_SCATTERED_RANGE, _INFECTS, _LARGEST_HORDE = 10, 5, 24


def _beyond_close(shot: Shot) -> bool:
    return shot.band not in ("base", "close")


def _never_rushes(what: str) -> Effect:
    return points.CANNOT_CHOOSE.holds(
        lambda choice: (
            choice.action == "rush" and not (what == "Zombie" and choice.battle.house.zombies_rush)
        ),
        f"is a {what} unit, and never rushes",
    )


def _scattered(play: Play[Battle], shot: Shot, taken: bool) -> bool:
    faces = sorted(d6(play, 2), reverse=True)
    count = faces.count(D6)
    told = f"Scattered fire hits on each 6: {shown(faces, D6)} → {strong(counted(count, 'hit'))}."
    firing.announce(play, shot, told, hits=count)
    attack = shooting.attack(shot)
    hits.suffer(play, replace(attack, marks=attack.marks and count > 0), count)
    return True


def _future_shock(play: Play[Battle], attack: Attack) -> None:
    unit, attacker = attack.unit, attack.attacker
    if (
        "Primitive" in unit.used
        or not attack.marks
        or (attacker and attack.battle.has(attacker, "Primitive"))
    ):
        return
    unit.used += ("Primitive",)
    if not testing.passes(play, unit, "future shock", ("stands it", "cowers")):
        pin(play, unit, "it has never met such weapons")


def _infect(play: Play[Battle], slaughter: Slaughter) -> None:
    unit, faces = slaughter.unit, sorted(d6(play, slaughter.slain), reverse=True)
    count = sum(face >= _INFECTS for face in faces)
    rises = slaughter.battle.house.infected_rise and not unit.fate and count > 0
    if rises:
        risen = {
            "name": "trooper",
            "hurt": 0,
            "state": "",
            "leader": False,
            "personality": None,
            "character": None,
            "behind": False,
        }
        room = max(0, _LARGEST_HORDE - len(unit.figures))
        unit.figures += [unit.figures[0].model_copy(update=risen) for _ in range(min(count, room))]
    result = f"{count} infected{f', who will fight for {unit.label}' * rises}"
    play.tell(
        "infect",
        f"Infection on {_INFECTS}+: {shown(faces, _INFECTS)} → {strong(result)}.",
        infected=count,
    )


def _blessed(kind: str, bane: str) -> tuple[Rule, Rule]:
    def harms(hit: Hit) -> bool:
        return not hit.unit.vehicle and not hit.battle.has(hit.unit, f"{bane} Armour")

    def guards(hit: Hit) -> bool:
        return not (hit.attacker and hit.battle.has(hit.attacker, f"{bane} Weapon"))

    return (
        trait(
            f"{kind} Weapon",
            f"It has +1 Damage, but not against {bane} Armour.",
            points.DAMAGE.add(1, harms),
        ),
        trait(
            f"{kind} Armour",
            f"It has +2 armour, but not against {bane} weapons.",
            points.ARMOUR.add(2, guards),
        ),
    )


TRAITS = (
    trait("Assault Troops", "It has +2 in assaults.", points.ASSAULT.add(2)),
    trait("Shock Troops", "It has +1 in assaults.", points.ASSAULT.add(1)),
    trait("Weak", "It has -1 in assaults.", points.ASSAULT.add(-1)),
    trait("No Grenades", "It has -2 in assaults.", points.ASSAULT.add(-2)),
    trait(
        "Frenzied",
        "Each figure has one more kill die.",
        points.KILL_DICE.add(lambda case: len(case.unit.fit)),
    ),
    trait(
        "Slick",
        "Only two enemies count against each of its figures in an assault.",
        points.OPPONENTS.change(lambda case, enemies: min(enemies, 2 * len(case.unit.fit))),
    ),
    trait(
        "Bug Hunter",
        "It has +1 to Fire Effect and in assaults, against a unit that is alien.",
        points.ASSAULT.add(1, lambda fight: fight.target.alien),
        points.FIRE_EFFECT.add(1, lambda shot: shot.target.alien),
    ),
    trait(
        "Tank Hunter",
        "All carry charges. It has +1 for nerve, and +2 to penetrate in an assault.",
        points.CARRIES_CHARGES.holds(),
        points.TEST_BONUS.add(1, lambda trial: trial.purpose == NERVE),
        points.DAMAGE.add(2, lambda hit: hit.attack.by_hand),
    ),
    trait(
        "Infect",
        "Each figure that it kills in an assault is infected on 5+.",
        points.SLAYS.does(_infect),
    ),
    trait(
        "Inflexible",
        "It cannot fire in a turn in which it has moved.",
        points.CANNOT_FIRE.holds(
            lambda case: case.unit.pace, "is Inflexible, so cannot move and fire"
        ),
    ),
    trait(
        "Slow Firing",
        "It rolls one die for Fire Effect if it has moved.",
        points.FIRE_DICE.becomes(1, lambda shot: shot.unit.pace and shot.occasion == "order"),
    ),
    trait("Night Vision", 'It fires as by day at targets within 20".'),
    trait(
        "Obvious Target",
        "It cannot hide, and anyone may fire at it whatever their priority.",
        points.OBVIOUS.holds(),
    ),
    trait(
        "Scattered Fire",
        """It fires only to 10". It rolls two dice, and each 6 is a hit. Its target is Under Fire \
only if it is hit.""",
        points.CANNOT_SHOOT.holds(
            lambda shot: not shot.unit.is_within(_SCATTERED_RANGE, shot.target),
            'scattered fire carries only 10"',
        ),
        points.SHOT_TAKEN.change(_scattered),
        points.LIKELY_HITS.becomes(2 / D6),
    ),
    trait(
        "Goon",
        """It has -1 to Fire Effect and to armour, and never rushes. Beyond close range it fires \
only at those who have just fired at it.""",
        points.FIRE_EFFECT.add(-1),
        points.ARMOUR.add(-1),
        _never_rushes("Goon"),
        points.CANNOT_SHOOT.holds(
            lambda shot: _beyond_close(shot) and shot.target.id not in shot.unit.fired_on_by,
            "Goons only return fire beyond close range",
        ),
    ),
    trait(
        "Zombie",
        "It is Relentless and Fanatic, never rushes, and fires at -2 and only to close range.",
        points.FIRE_EFFECT.add(-2),
        _never_rushes("Zombie"),
        points.CANNOT_SHOOT.holds(_beyond_close, "Zombies fire only to close range"),
        grants=lambda battle, unit: ("Relentless", "Fanatic"),
    ),
    trait(
        "Primitive",
        """It must pass a Quality test or be Pinned when advanced troops first fire at it. It \
rolls one die for Fire Effect against them. It cannot be jammed.""",
        points.FIRED_ON.does(_future_shock),
        points.FIRE_DICE.becomes(1, lambda shot: not shot.battle.has(shot.target, "Primitive")),
    ),
    *_blessed("Holy", "Unholy"),
    *_blessed("Unholy", "Holy"),
)
