"""What a unit does when it fails to activate."""

from collections.abc import Mapping
from typing import ClassVar, Literal, NamedTuple

from campaign.kit import placing
from campaign.kit.asking import Habits, UnitMoment
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import movement, sight
from campaign.systems.forge_of_war.rules.damage import Harm
from campaign.systems.forge_of_war.steps.drills import Drill, ask_hide
from campaign.systems.forge_of_war.steps.melee import Blow, Blows
from campaign.systems.forge_of_war.steps.moving import Leave, Move
from campaign.systems.forge_of_war.steps.suffering import Suffer
from campaign.table import grid, places
from campaign.table.paths import Path
from campaign.text import strong


class Fallback(NamedTuple):
    """A default action: its key, any move that it makes, and whether the unit ends up Hiding."""

    choice: str
    path: Path | None
    hides: bool


def fail(play: Play[Battle], unit: Unit) -> None:
    """Push what follows from a failed activation."""
    battle = play.state
    if unit.aboard:
        return
    foes = battle.foes(unit)
    if unit.shattered:
        parting = Blows(blows=tuple(Blow(unit=foe.id, target=unit.id) for foe in foes))
        play.then(parting, Withdraw(unit=unit.id))
        if unit.withdrawing:
            _penalise(play, unit, "is still withdrawing", "a deserter")
    elif foes:
        _penalise(play, unit, "is held in close combat", "a wound")
    else:
        play.then(DefaultAction(side=unit.side, unit=unit.id))


def _penalise(play: Play[Battle], unit: Unit, why: str, at_its_cap: str) -> None:
    cost = "a marker" if unit.room else "moderate damage" if unit.vehicle else at_its_cap
    play.tell("penalty", f"{unit.label} {why}, which costs {cost}.", brief="", unit=unit.id)
    play.then(Suffer(unit=unit.id, harm=Harm(light=1)))


class Withdraw(Step[Battle]):
    """A shattered unit runs two moves straight from the nearest enemy."""

    kind: Literal["withdraw"] = "withdraw"
    unit: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if not (unit := battle.able(self.unit)):
            return
        placing.reveal(play, unit)
        unit.withdrawing, unit.engaged, unit.cautious = True, (), False
        enemy = min(battle.known_enemies(unit), key=unit.range_to, default=None)
        bearing = grid.bearing(enemy.at if enemy else battle.front(unit.side), unit.at)
        path, leaves = movement.flight(battle, unit, bearing, 2 * unit.full_move)
        text = f"{unit.label} is down to a third of its strength, and {strong('withdraws')}."
        play.tell("withdraw", text, unit=unit.id)
        run = Move(unit=unit.id, path=path, verb="runs")
        play.then(run, *[Leave(unit=unit.id, at=path[-1])] * leaves)


class DefaultAction(UnitMoment[Battle, Fallback]):
    """A unit with the enemy in sight may make for cover or back away. Any may hide."""

    kind: Literal["default-action"] = "default-action"
    subject = "failed activations"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {"action": "stay"}}

    def waits(self, public: Battle, side: int) -> bool:
        unit = public.able(self.unit)
        return bool(unit and sight.enemies_in_sight(public, unit)) and super().waits(public, side)

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.unit).label} has failed to activate, but may seek safety."

    def menu(self, form: Form, view: Battle, side: int) -> Fallback:
        unit = view.unit(self.unit)
        form.focus = unit.id
        ways = form.once(_ways, view, unit)
        labels = {"cover": "Make for cover", "retreat": "Back away"}
        options: list[Option[Path | None]] = [
            Option(key, labels[key], way, f"To {places.describe(view.table, way[-1])}")
            for key, way in ways.items()
        ]
        options.append(Option("stay", "Stay put", None))
        usual = _usual(view, unit, ways)
        options.sort(key=lambda option: option.key != usual)
        path = form.one(Question("action", "Action", "What does it do?", usual), options)
        choice, hides = form.answers[-1].text, False
        if path:
            where = places.describe(view.table, path[-1])
            form.say(f"{unit.label} goes to {where}.", *placing.trail(unit, path, planned=True))
        else:
            form.say(f"{unit.label} stays put.")
        if view.takes_stances(unit):
            down = unit.hiding and not path
            hides = ask_hide(form, view, "yes" if down else view.stance(unit, "hide"))
            if hides != down:
                form.say("It hides." if hides else "It comes out of Hiding.")
        return Fallback(choice, path, hides)

    def habits(self, view: Battle, order: Fallback) -> Habits:
        yield self.unit, "failure", order.choice
        if view.takes_stances(view.unit(self.unit)):
            yield self.unit, "hide", "yes" if order.hides else "no"

    def apply(self, play: Play[Battle], orders: Mapping[int, Fallback]) -> None:
        choice, path, hides = orders[self.side]
        battle = play.state
        unit = battle.unit(self.unit)
        if hides != (unit.hiding and not path):
            play.then(Drill(unit=unit.id, drill="hide" if hides else "rise"))
        if path:
            verb = "backs away" if choice == "retreat" else "falls back"
            toll = movement.Stride(battle, unit).toll(path)
            facing = round(grid.bearing(path[-1], sight.enemies_in_sight(battle, unit)[0].at), 1)
            play.then(Move(unit=unit.id, path=path, verb=verb, toll=toll, facing=facing))


def _ways(view: Battle, unit: Unit) -> dict[str, Path]:
    enemies = sight.enemies_in_sight(view, unit)
    if not (enemies and unit.rate):
        return {}
    exposed = not sight.cover_from(view, unit, enemies)
    ways = {
        "cover": movement.to_cover(view, unit, enemies) if exposed else None,
        "retreat": movement.straight_back(view, unit, movement.away_from(unit, enemies[0])),
    }
    return {key: way for key, way in ways.items() if way}


def _usual(view: Battle, unit: Unit, ways: Mapping[str, Path]) -> str:
    wanted: str = view.stance(unit, "failure")
    if wanted not in ways:
        return "stay"
    there, enemies = unit.imagined(ways[wanted][-1]), sight.enemies_in_sight(view, unit)
    short = wanted == "cover" and not sight.cover_from(view, there, enemies)
    return "stay" if short else wanted
