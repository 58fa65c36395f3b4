"""Seeing to the wounded, prisoners and civilians, which costs no activation."""

from collections.abc import Iterator, Sequence
from typing import Literal

from campaign.referee.menu import Option
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.rules import casualties
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE, shifted
from campaign.text import strong

Deed = Literal["hand-over", "send-back", "escort", "pass", "release", "abandon"]
#: The casualties that a robot medic can carry.
_STRETCHERS = 3


class Tend(Step):
    """A unit parts with some of the people in its care."""

    kind: Literal["tend"] = "tend"
    unit: str
    deed: Deed
    figures: tuple[str, ...]
    #: The friend that they are passed to.
    to: str = ""

    def told(self, battle: Battle) -> str:
        """Return the deed in words."""
        unit = battle.unit(self.unit)
        who = wording.named(self._figures(unit))
        texts: dict[Deed, str] = {
            "hand-over": f"hands over {who} at {casualties.handover_point(battle, unit)}",
            "send-back": f"sends {who} back on foot",
            "escort": f"detaches {who} as a stretcher party",
            "pass": f"passes {who} to {self.to and battle.unit(self.to).label}",
            "release": f"lets {who} go",
            "abandon": f"{strong('abandons')} {who}: its Troop Quality and Morale drop a die type",
        }
        return f"{unit.label} {texts[self.deed]}."

    def run(self, play: Play) -> None:
        battle = play.state
        unit = battle.unit(self.unit)
        figures = self._figures(unit)
        play.tell("care", self.told(battle), unit=unit.id, deed=self.deed)
        custody.pass_on_weapons(unit, leaving=figures)
        match self.deed:
            case "hand-over" | "send-back":
                custody.deliver(battle, unit, figures)
            case "escort":
                custody.detach(battle, unit, figures, "Bearers")
            case "pass":
                custody.transfer(battle, unit, figures, battle.unit(self.to))
            case "release":
                custody.send_off(battle, unit, figures, "released")
            case "abandon":
                battle.record(unit, "abandoned")
                custody.send_off(battle, unit, figures, "abandoned")
                _lose_heart(play, unit)

    def _figures(self, unit: Unit) -> list[Figure]:
        return [figure for figure in unit.figures if figure.id in self.figures]


class CarryOn(Step):
    """A unit parts with no one after all."""

    kind: Literal["carry-on"] = "carry-on"

    def run(self, play: Play) -> None:
        return


def care_options(view: Battle, unit: Unit) -> list[Option[Tend]]:
    """Return what a unit can do for the people in its care."""
    return [] if unit.hidden or unit.hull or not unit.fighters else list(_options(view, unit))


def _options(view: Battle, unit: Unit) -> Iterator[Option[Tend]]:
    def option(
        deed: Deed, label: str, who: Sequence[Figure], note: str, to: str = ""
    ) -> Option[Tend]:
        step = Tend(unit=unit.id, deed=deed, figures=tuple(figure.id for figure in who), to=to)
        return Option(f"{deed} {to}".strip(), label, step, f"{note}: {wording.named(who)}")

    burdens = custody.burdens(unit)
    if burdens and (where := casualties.handover_point(view, unit)):
        yield option("hand-over", "Hand over", burdens, f"At {where}")
    walking = [figure for figure in unit.fighters if figure.wound == "light"]
    if 0 < len(walking) < len(unit.fighters):
        yield option("send-back", "Send back the walking wounded", walking, "Leaves the battle")
    serious = [figure for figure in burdens if not figure.dependent]
    bearers = sorted(unit.fighters, key=_usefulness)[: min(len(serious), len(unit.fighters) - 1)]
    robots = [f for f in unit.fighters if f.robot and f.role == "medic" and len(unit.fighters) > 1]
    if serious and robots and custody.can_detach(view, unit):
        party = [robots[0], *serious[:_STRETCHERS]]
        yield option(
            "escort", "Send the robot medic back", party, "A new unit, to take to the rear"
        )
    elif bearers and custody.can_detach(view, unit):
        party = [*bearers, *serious[: len(bearers)]]
        yield option("escort", "Escort the wounded", party, "A new unit, to take to the rear")
    for friend in view.fighting(unit.side):
        if (
            burdens
            and friend.id != unit.id
            and friend.touches(unit)
            and not (friend.hidden or friend.hull)
        ):
            yield option("pass", f"Pass to {friend.label}", burdens, "It takes them", friend.id)
    if unit.prisoners:
        yield option("release", "Release the prisoners", unit.prisoners, "No penalty")
    if helpless := [f for f in unit.figures if f.helpless and f.side == unit.side]:
        cost = "Removes the unit" if _near_collapse(unit) else "Lowers Troop Quality and Morale"
        yield option("abandon", "Abandon them", helpless, cost)


def _usefulness(figure: Figure) -> tuple[bool, bool, bool, int]:
    """Rank who can best be spared: the walking wounded, then plain riflemen."""
    return figure.wound == "none", figure.role == "medic", bool(figure.weapon), figure.command


def _near_collapse(unit: Unit) -> bool:
    return LOWEST_DIE in (unit.quality, unit.morale)


def _lose_heart(play: Play, unit: Unit) -> None:
    if _near_collapse(unit):
        play.tell("collapse", f"{unit.label} {strong('is finished')} as a fighting unit.")
        custody.send_off(play.state, unit, unit.prisoners, "released")
        custody.send_off(play.state, unit, list(unit.figures), "straggler")
    for figure in unit.fighters:
        figure.quality, figure.morale = shifted(figure.quality, -1), shifted(figure.morale, -1)
