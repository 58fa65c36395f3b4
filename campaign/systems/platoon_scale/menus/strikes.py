"""Asking where a strike is to fall, and how much Grit goes into a power."""

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.platoon_scale import wording
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rules import shooting, support, targeting
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import counted, quoted

_MARK = Question("mark", "Mark", "On what?")


def ask_mark(form: Form, view: Battle, unit: Unit, *, careful: bool = False) -> Point:
    """Ask where a unit calls a strike, and say it. One that is `careful` spares its friends."""
    options = [
        Option(
            enemy.id,
            "the ground by " * (at != enemy.at) + enemy.label,
            at,
            counted(enemy.alive, "model"),
        )
        for enemy, at in support.marks(view, unit)
    ]

    def read(text: str) -> Option[Point]:
        if (enemy := next((e for e in view.enemies(unit) if text in e.names), None)) is None:
            table = view.table
            at = places.read(text, table, unit.at, table.area, view.front(unit.side))[-1]
            if shooting.sees(view, unit, [at])[0]:
                return Option(text, places.describe(table, at), at)
        elif found := next((option for option in options if option.key == enemy.id), None):
            return found
        what = enemy.label if enemy else quoted(text)
        raise Refused(f"{unit.label} cannot see {what}.", "Choose a place in its sight.")

    mark = form.place(_MARK, options, read, "an enemy or a square (M14)")
    friends = shooting.endangers(view, unit, mark, view.house.strike_radius)
    if careful and friends:
        raise Refused("Friends would be under the strike.", "Choose another mark.")
    told = f"{unit.label} calls a strike on {form.answers[-1].label}"
    form.say(f"{told}{', with friends under it' * friends}.", wording.line_of_fire(unit, mark))
    return mark


def ask_grit(form: Form, unit: Unit, target: Unit | None) -> int:
    """Ask how much Grit a hero puts into a power. It must be some if no weapon reaches."""
    hero = support.caster(unit, target)
    if not (hero and hero.power):
        return 0
    power, optional = hero.power, target is None or bool(targeting.lays(unit, target))
    note = f"{power.hits} hits at AP {power.ap}, if any die shows {power.difficulty}+"
    options = [Option(str(n), f"With {n} Grit", n, note) for n in range(1, hero.grit + 1)]
    question = Question("cast", f"Cast {power.name}", "How much Grit?", preset=optional)
    if grit := form.one(question, [*[Option("no", "No", 0)] * optional, *options]):
        form.say(f"{hero.name} casts {power.name}, with {grit} Grit.")
    return grit
