"""Asking what a unit should fire at, and how."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.rules import aiming, fire, sight
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.fire import Shot
from campaign.systems.tomorrows_war.rules.odds import average, chance_of_a_hit, hit_chances
from campaign.systems.tomorrows_war.stance import Stance, Trade
from campaign.text import inches, listed, strong

TARGET = Question("target", "Target", "Fire at whom?")
HOLD_FIRE = Option(NONE, "Hold fire", None)

_TOO_UNLIKELY = 0.005
_MODE = Question("mode", "Fire", "How does it fire?", preset=True)
_ALSO = Question("also", "Other targets", "Split its fire with which other targets?")


def odds(view: Battle, shot: Shot) -> str:
    """Return a shot in a few words: `9": 6D8 against 5D8, 48% to hit`."""
    attack = fire.firepower(shot)
    dice = f"{attack} against {fire.defense(shot, attack.size)}"
    return f"{inches(shot.range)}: {dice}, {chance_of_a_hit(view, shot):.0%} to hit"


def targets(view: Battle, firer: Unit) -> list[Option[Unit]]:
    """Return every known enemy, the nearest first, barring those that cannot be fired at."""

    def option(enemy: Unit) -> Option[Unit]:
        barred = partial(aiming.cannot_fire, view, firer, enemy)
        return Option(enemy.id, enemy.label, enemy, partial(note, enemy), enemy.names, barred)

    def note(enemy: Unit) -> str:
        return odds(view, aiming.shot_at(view, firer, enemy))

    return [option(enemy) for enemy in sorted(view.force(1 - firer.side), key=firer.range_to)]


def ask_return_fire(form: Form, stance: Stance, prompt: str) -> bool:
    """Ask whether a unit answers fire that it did not plan for."""
    options = [
        Option("yes", "Return fire", True, "It keeps 2 dice for a shot that it has declared"),
        Option("no", "Keep its dice", False),
    ]
    return form.one(Question("return", "If fired on", prompt, stance.answers, preset=True), options)


def ask_trade(form: Form, stance: Stance, unit: Unit) -> Trade | None:
    """Ask whether a unit with the perk for it swaps a die, should it win a Reaction Test."""
    perks: tuple[Trade, ...] = ("get-some", "cover-fire")
    options: list[Option[Trade]] = [
        Option(perk, marks.MARKS[perk].name, perk, marks.MARKS[perk].text)
        for perk in perks
        if marks.has(unit, perk)
    ]
    if not options:
        return None
    default = stance.trade if marks.has(unit, stance.trade) else NONE
    question = Question("trade", "If it wins", "Does it swap a die if it wins?", default, True)
    return form.one(question, [Option(NONE, "No swap", "none"), *options])


def ask_volley(form: Form, view: Battle, firer: Unit, target: Unit) -> Volley:
    """Ask how a unit fires at its target, and say what its chances are."""
    shot = aiming.shot_at(view, firer, target)
    others = [o for o in targets(view, firer) if o.key != target.id]
    volley = form.one(_MODE, _modes(view, shot, others))
    volley = volley or _ask_split(form, firer, target, [o for o in others if not o.barred])
    used = 0
    for aim in volley.aims:
        enemy = view.unit(aim.target)
        figures = aiming.figures_for(firer, volley, aim)
        part = aiming.shot_at(view, firer, enemy)
        part = replace(part, figures=figures, suppress=volley.suppress, dice_used=used)
        attack = fire.firepower(part)
        used += attack.size
        chances = hit_chances(view, part)
        form.say(
            f"At {enemy.label}, {inches(part.range)}: {strong(f'{1 - chances[0]:.0%}')} to hit. "
            f"Firepower {attack.explained()}; "
            f"Defense {fire.defense(part, attack.size).explained()}.",
            Arrow(kind="fire", side=firer.side, points=(firer.at, enemy.at)),
        )
        spread = ", ".join(f"{n}: {p:.0%}" for n, p in enumerate(chances) if p >= _TOO_UNLIKELY)
        form.say(f"Hits {spread}. On average {average(chances):.1f}.")
        warn_of_strays(form, view, part)
    return volley


def warn_of_strays(form: Form, view: Battle, shot: Shot) -> None:
    """Say whom a shot may hit by mistake."""
    if near := sight.at_risk(view, shot.firer, shot.target):
        form.say(f"{strong('Take care')}: a 1 or 2 hits {listed(n.label for n in near)}.")


def warn_if_leaderless(form: Form, unit: Unit) -> None:
    """Say so, if a unit has yet to pass the check without which it will not act."""
    if unit.leaderless and unit.turn.roused is None:
        chance = chance_to_pass(quality(unit))
        form.say(f"{unit.label} has no leader, so it must first pass a check: {chance:.0%}.")


def _modes(view: Battle, shot: Shot, others: Sequence[Option[Unit]]) -> list[Option[Volley | None]]:
    """Return the ways to fire that make sense. Splitting needs more questions."""
    firer, target = shot.firer, shot.target
    modes: list[Option[Volley | None]] = [
        Option("normal", "Normal", Volley.at(target.id), partial(odds, view, shot))
    ]
    suppressing = replace(shot, suppress=True)
    if not shot.suppresses_freely and fire.firepower(suppressing).size:
        note = "2 dice fewer, but it can suppress without a hit"
        modes.append(Option("suppress", "Suppressing", Volley.at(target.id, suppress=True), note))
    gunners = replace(shot, figures=[figure for figure in firer.fighters if figure.weapon])
    gains = gunners.figures and gunners.in_optimum_range and not shot.in_optimum_range
    if gains and fire.firepower(gunners).size:
        aim = Aim(target=target.id, figures=tuple(figure.id for figure in gunners.figures))
        chances = partial(odds, view, gunners)
        modes.append(Option("gunners", "Gunners only", Volley(aims=(aim,)), chances))
    can_split = min(fire.most_targets(firer), len(firer.fighters)) > 1
    if can_split and not all(other.barred for other in others):
        more = "".join(f", with one more for {r.why}" for r in marks.at(firer, "targets"))
        modes.append(Option("split", "Split", None, f"Share the figures between targets{more}"))
    return modes


def _ask_split(form: Form, firer: Unit, first: Unit, others: Sequence[Option[Unit]]) -> Volley:
    most = min(fire.most_targets(firer), len(firer.fighters)) - 1
    chosen = form.several(_ALSO, others, least=1, most=most)
    # Dealing the figures out in turn, gunners first, gives each target a fair share.
    spare = sorted(firer.fighters, key=lambda figure: figure.weapon is None)
    aims = [Aim(target=first.id)]
    for index, enemy in enumerate(chosen):
        ways = len(chosen) - index + 1
        share = "+".join(figure.id for figure in spare[1::ways])
        question = Question("figures", "Figures", "Who fires at it?", share, preset=True)
        with form.group(enemy.id, enemy.label):
            figures = form.several(question, roster(spare), 1, len(spare) - ways + 1)
        spare = [figure for figure in spare if figure not in figures]
        aims.append(Aim(target=enemy.id, figures=tuple(figure.id for figure in figures)))
    return Volley(aims=tuple(aims))


def roster(figures: Sequence[Figure]) -> list[Option[Figure]]:
    """Return figures as choices."""
    return [Option(f.id, f.name, f, f.weapon.name if f.weapon else "") for f in figures]
