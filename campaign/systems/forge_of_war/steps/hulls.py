"""Moderate damage to vehicles, and their destruction."""

from collections.abc import Mapping
from typing import Literal

from campaign.kit import placing
from campaign.kit.asking import Habits, UnitMoment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Hull, Unit
from campaign.systems.forge_of_war.steps.hits import remove
from campaign.text import strong

_WOUND, _MOBILITY = "wound", "mobility"


class TakeDamage(UnitMoment[Battle, str | None]):
    """A vehicle gives something up for one result of moderate damage."""

    kind: Literal["damage"] = "damage"
    subject = "vehicle damage"
    results: int
    by: str | None = None

    def prompt(self, view: Battle, side: int) -> str:
        more = f", with {self.results - 1} more to come" * (self.results > 1)
        return f"{view.unit(self.unit).label} takes moderate damage{more}."

    def menu(self, form: Form, view: Battle, side: int) -> str | None:
        unit = view.unit(self.unit)
        hull = _hull(unit)
        guns = [gun.weapon.name for gun in sorted(unit.guns, key=lambda gun: gun.weapon.wv)]
        kept = {"balanced": 1, "mobile": 0, "armed": len(guns)}[view.stance(unit, "damage")]
        cut = max(0, len(guns) - kept)
        mobility = [_MOBILITY] * (not hull.immobilized)
        order = dict.fromkeys([*[_WOUND] * bool(hull.wounds), *guns[:cut], *mobility, *guns[cut:]])
        if not order:
            return None
        labels = {_WOUND: "A wound", _MOBILITY: "Its mobility"}
        options = [Option(key, labels.get(key, f"Its {key}"), key) for key in order]
        lost = form.one(Question("lose", "Damage", "What does it lose?"), options)
        form.say(f"{unit.label} loses {_loss(lost)}.")
        return lost

    def habits(self, view: Battle, order: str | None) -> Habits:
        last = len(view.unit(self.unit).guns) == 1 and order != _WOUND
        way = "armed" if order == _MOBILITY else "mobile" if last else "balanced"
        return [(self.unit, "damage", way)]

    def apply(self, play: Play[Battle], orders: Mapping[int, str | None]) -> None:
        unit, lost = play.state.unit(self.unit), orders[self.side]
        hull = _hull(unit)
        if lost is None:
            wreck(play, unit, self.by)
            return
        if lost == _WOUND:
            hull.wounds -= 1
        elif lost == _MOBILITY:
            hull.immobilized = True
        else:
            next(m for m in hull.mounts if m.weapon == lost and not m.wrecked).wrecked = True
        play.tell("damage", f"{unit.label} loses {strong(_loss(lost))}.", unit=unit.id, lost=lost)
        if self.results > 1:
            play.then(self.model_copy(update={"results": self.results - 1}))


def wreck(play: Play[Battle], vehicle: Unit, by: str | None) -> None:
    """Destroy a vehicle. Its passengers are still inside."""
    battle = play.state
    play.tell("destroyed", f"{strong(vehicle.label)} is destroyed.", unit=vehicle.id)
    passengers = battle.passengers(vehicle)
    vehicle.figures[0].hurt = vehicle.figures[0].wounds
    remove(battle, vehicle, by)
    for passenger in passengers:
        placing.board(passenger, vehicle)


def _hull(unit: Unit) -> Hull:
    assert unit.hull is not None
    return unit.hull


def _loss(lost: str) -> str:
    return {_WOUND: "a wound", _MOBILITY: "its mobility"}.get(lost, f"its {lost}")
