"""One volley, from two pools or from what the units have."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, NamedTuple, get_args

from campaign.dice import matching
from campaign.dice.pool import Pool, Reason
from campaign.referee.inputs import Choice, Flag, Number, Typed, accounted
from campaign.referee.odds import Odds
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.forces import Armour, Supply
from campaign.systems.tomorrows_war.rolls import attacks
from campaign.systems.tomorrows_war.rolls.attacks import Fighter
from campaign.systems.tomorrows_war.rolls.troops import (
    MOST_FIGURES,
    SHELTERS,
    Movement,
    Troops,
    read_pool_or_troops,
    read_ratings,
    read_troops,
    read_weapons,
)
from campaign.systems.tomorrows_war.rules import fire, morale
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.text import listed

Ratings = tuple[int, int | None]

_ANYONE = Troops(figures=1, quality=8)


def _one_of(about: str, words: object) -> Choice:
    return Choice(about, {word: word for word in get_args(words)})


class _Volley(NamedTuple):
    attack: Pool
    defence: Pool
    shot: Shot
    #: None if only its pool is known.
    target: Troops | None
    #: What was said that has made no difference, as the other side was given as a pool.
    uncounted: list[str]


@dataclass(frozen=True, kw_only=True)
class Fire(Roll):
    """Roll Firepower against Defense. Give two pools, or have them worked out."""

    name, title = "fire", "Fire"

    firepower: Annotated[
        Pool | Troops | None,
        Typed("A pool such as 8d10, or a unit such as 4 D8/D10, SAW", read_pool_or_troops, True),
    ] = None
    defense: Annotated[
        Pool | Troops | None,
        Typed(
            "A pool such as 6d8, or a unit such as 4 D8/D10, solid cover", read_pool_or_troops, True
        ),
    ] = None
    figures: Annotated[int | None, Number("How many fire", 1, MOST_FIGURES)] = None
    quality: Annotated[Ratings | None, Typed("Their Troop Quality: D8", read_ratings)] = None
    weapons: Annotated[
        Troops | None, Typed("Their support weapons: 2 SAW, Med AP:2", read_weapons)
    ] = None
    targets: Annotated[int | None, Number("Figures in the target", 1, MOST_FIGURES)] = None
    target_quality: Annotated[
        Ratings | None, Typed("The target's Troop Quality and Morale: D8/D10", read_ratings)
    ] = None
    cover: Annotated[Shelter | None, Choice("The target's cover", SHELTERS)] = None
    in_cover: Annotated[bool | None, Flag("The target is In Cover")] = None
    armour: Annotated[Armour | None, _one_of("The target's armour", Armour)] = None
    range: Annotated[int | None, Number("In inches, rounded up", 0, 200)] = None
    tech: Annotated[int | None, Number("The weapons' Tech Level", 1, 3)] = None
    target_tech: Annotated[int | None, Number("The armour's Tech Level", 1, 3)] = None
    supply: Annotated[Supply | None, _one_of("The firer's supplies", Supply)] = None
    movement: Annotated[Movement | None, _one_of("The firer's move", Movement)] = None
    target_movement: Annotated[Movement | None, _one_of("The target's move", Movement)] = None
    volleys: Annotated[int | None, Number("Earlier volleys this turn", 0, 10)] = None
    suppress: Annotated[bool | None, Flag("It is suppression fire")] = None
    modifier: Annotated[int, Number("Firepower dice to add or take away", -10, 10)] = 0
    defense_modifier: Annotated[int, Number("Defense dice to add or take away", -10, 10)] = 0

    def make(self, tray: Tray) -> None:
        attack, defence, shot, target, uncounted = self._volley()
        tray.say(*uncounted)
        if target and (first := morale.before_the_dice(shot)):
            tray.say(f"The target checks Morale for {first.why} before these dice.")
        struck = attacks.strike(tray, attack, defence, target.figures if target else None)
        tray.facts |= {"casualties": struck.casualties}
        tray.facts |= {"firepower": list(struck.fired), "defense": list(struck.defended)}
        trigger = morale.CASUALTIES if struck.casualties else morale.suppression(shot, struck.fired)
        attacks.knock_down(tray, shot.target, struck.casualties if target else 0)
        if trigger and shot.target.fighters and (trigger.pins or not shot.target.heads_down):
            known = target and target.morale
            dice = morale.morale_dice(shot.target, None, trigger.shift)
            given: dict[str, Any] = {"pool": dice} if known else {}
            given |= {"suppression": not trigger.pins, "pinned": shot.target.turn.pinned}
            given |= {"irregular": shot.target.irregular}
            tray.offer("Morale", "morale", *[] if known else ["pool"], **given)
        if down := struck.casualties:
            tray.offer("First aid", "firstaid", slot=1, casualties=down)
            tray.offer("First aid with a medic", "firstaid", slot=1, casualties=down, medic=True)

    def odds(self) -> Odds:
        attack, defence, _, target, uncounted = self._volley()
        chances = matching.odds(attack.sides, defence.sides, TARGET)
        most = min(attack.size, target.figures or attack.size if target else attack.size)
        pools = {"Firepower": attack, "Defense": defence}
        working = [f"{name} {accounted(p)}" for name, p in pools.items() if accounted(p) != str(p)]
        dice = f"{attack} against {defence}"
        return Odds("casualties", [*chances[:most], sum(chances[most:])], dice, working + uncounted)

    def _volley(self) -> _Volley:
        """A pool that is given alone is final. With more said of its side, it gives the figures."""
        firer = self.firepower
        firer = _figures(firer) if isinstance(firer, Pool) and self.range is not None else firer
        firer = _side(firer, self._of_the_firer(), "firepower", "figures and quality")
        target = _side(self.defense, self._of_the_target(), "defense", "targets and target_quality")
        ours = firer if isinstance(firer, Troops) else None
        theirs = target if isinstance(target, Troops) else None
        shot = attacks.shot_at(
            Fighter(ours or _ANYONE, (ours or _ANYONE).unit("The firer", ours and theirs)),
            Fighter(theirs or _ANYONE, (theirs or _ANYONE).unit("The target", theirs and ours)),
            self.range,
        )
        if fire.too_shaken_to_fire(shot.firer):
            raise Refused("Pinned D6 troops cannot fire.", "They can again next turn.")
        lost = [] if ours else [reason.why for reason in fire.easy_target(shot) if reason.dice]
        lost += ["Tech Level"] if not (ours and theirs) and (ours or theirs or _ANYONE).tech else []
        uncounted = [f"A pool is final, so this is not counted: {listed(lost)}."] if lost else []
        more, safer = Reason(self.modifier, "modifier"), Reason(self.defense_modifier, "modifier")
        attack = (
            firer.plus(more.dice, more.why)
            if isinstance(firer, Pool)
            else fire.firepower(shot, more)
        )
        if not attack.size:
            raise Refused(f"The Firepower is {accounted(attack)}.", "There is nothing to roll.")
        if isinstance(target, Pool):
            return _Volley(attack, target.plus(safer.dice, safer.why), shot, None, uncounted)
        defence = fire.defense(shot, attack.size, (*fire.DEFENSES, lambda _: iter([safer])))
        return _Volley(attack, defence, shot, target, uncounted)

    def _of_the_firer(self) -> dict[str, Any]:
        armed = vars(self.weapons).items() if self.weapons else ()
        said = {"figures": self.figures, "tech": self.tech, "supply": self.supply}
        return {
            **{key: value for key, value in armed if value != getattr(Troops, key)},
            **_given(said | _rated(self.quality)),
            **_given({"movement": self.movement, "volleys": self.volleys}),
            **_given({"suppressing": self.suppress}),
        }

    def _of_the_target(self) -> dict[str, Any]:
        said: dict[str, Any] = {
            "figures": self.targets,
            "shelter": self.cover,
            "in_cover": self.in_cover,
        }
        said |= {"armour": self.armour, "tech": self.target_tech, "movement": self.target_movement}
        return _given(said | _rated(self.target_quality))


def _rated(ratings: Ratings | None) -> dict[str, Any]:
    return dict(zip(("quality", "morale"), ratings or (), strict=False))


def _given(said: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in said.items() if value is not None}


def _side(given: Pool | Troops | None, said: dict[str, Any], key: str, parts: str) -> Pool | Troops:
    if isinstance(given, Pool) and not said:
        return given
    if isinstance(given, Pool) and {"figures", "quality"} <= said.keys():
        raise Refused(f"That gives the {key} twice.", f"Give a pool, or {parts}.")
    troops = _figures(given) if isinstance(given, Pool) else given or Troops()
    troops = replace(troops, **said | {"weapons": troops.weapons + said.get("weapons", ())})
    if troops.figures is None or troops.quality is None:
        raise Refused(
            f"The {key} is not known.",
            f"Give {key} as a pool such as 6d8, or a unit such as 4 D8/D10.",
        )
    return troops


def _figures(pool: Pool) -> Troops:
    if pool.odd_dice or not pool.size:
        raise Refused(f"A pool of {pool} cannot be built on.", "Give it alone, or with a modifier.")
    return read_troops(str(pool))
