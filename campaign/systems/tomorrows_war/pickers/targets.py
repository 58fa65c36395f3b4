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
from campaign.systems.tomorrows_war.rules import aiming, armour, fire, gunnery, net, sight
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.odds import average, chance_of_a_hit, hit_chances
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.stance import Stance, Trade
from campaign.text import inches, listed, strong

TARGET = Question("target", "Target", "Fire at whom?")
HOLD_FIRE = Option(NONE, "Hold fire", None)

_TOO_UNLIKELY = 0.005
_MODE = Question("mode", "Fire", "How does it fire?", preset=True)
_ALSO = Question("also", "Other targets", "Split its fire with which other targets?")


def odds(view: Battle, shot: Shot) -> str:
    """Return a shot in a few words: `9": 6D8 against 5D8, 48% to hit`."""
    dice = (
        f"{pool} against {gunnery.defense(part, pool.size)}" for part, pool in gunnery.rated(shot)
    )
    return f"{inches(shot.range)}: {' and '.join(dice) or 'no dice'}, {chance_of_a_hit(view, shot):.0%} to hit"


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
    if volley is None:
        split = _ask_mounts if firer.hull else _ask_split
        volley = split(form, view, firer, target, [o for o in others if not o.barred])
    used = 0
    for aim in volley.aims:
        shot = replace(
            aiming.aimed(view, firer, view.unit(aim.target), volley, aim), dice_used=used
        )
        used += gunnery.dice(shot)
        _give_the_odds(form, view, shot)
    return volley


def _give_the_odds(form: Form, view: Battle, shot: Shot) -> None:
    chances, rated = hit_chances(view, shot), gunnery.rated(shot)
    attacks = (
        f"Firepower {pool.explained()}; Defense {gunnery.defense(part, pool.size).explained()}."
        for part, pool in rated
    )
    form.say(
        f"At {shot.target.label}, {inches(shot.range)}: {strong(f'{1 - chances[0]:.0%}')} to hit. "
        + " Then ".join(attacks),
        Arrow(kind="fire", side=shot.firer.side, points=(shot.firer.at, shot.target.at)),
    )
    spread = ", ".join(f"{n}: {p:.0%}" for n, p in enumerate(chances) if p >= _TOO_UNLIKELY)
    form.say(f"Hits {spread}. On average {average(chances):.1f}.")
    if shot.swarmed and any(part.at_hull for part, _ in rated):
        form.say(f"{strong('Take care')}: this can harm {shot.swarmed.label} too.")
    warn_of_strays(form, view, shot)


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
    if marks.has(firer, "just-dismounted"):
        return [
            Option(
                "suppress",
                "Suppressing",
                Volley.at(target.id, suppress=True),
                "It has only just dismounted",
            )
        ]
    if net.can_synchronize(view, firer, target) and not shot.synchronized:
        volley = Volley(aims=(Aim(target=target.id),), synchronized=True)
        modes.append(
            Option(
                "sync",
                "Synchronized",
                volley,
                partial(odds, view, replace(shot, synchronized=True)),
            )
        )
    if not (shot.suppresses_freely or target.hull) and gunnery.dice(suppressing):
        note = "2 dice fewer, but it can suppress without a hit"
        modes.append(Option("suppress", "Suppressing", Volley.at(target.id, suppress=True), note))
    gunners = replace(shot, figures=[figure for figure in firer.fighters if figure.weapon])
    gains = gunners.figures and gunners.in_optimum_range and not shot.in_optimum_range
    if gains and not (firer.hull or target.hull) and gunnery.dice(gunners):
        aim = Aim(target=target.id, figures=tuple(figure.id for figure in gunners.figures))
        chances = partial(odds, view, gunners)
        modes.append(Option("gunners", "Gunners only", Volley(aims=(aim,)), chances))
    if _other_targets(firer, target, [other.value for other in others if not other.barred]):
        more = "".join(f", with one more for {r.why}" for r in marks.at(firer, "targets"))
        modes.append(
            Option(
                "split",
                "Split",
                None,
                f"Share the {'weapons' if firer.hull else 'figures'} between targets{more}",
            )
        )
    return modes


def _other_targets(firer: Unit, first: Unit, others: Sequence[Unit]) -> int:
    """Return how many more targets a unit can take on. Armour and infantry at once is no split."""
    if firer.hull:
        return (
            min(len(others), min(gunnery.most_weapons(firer), len(gunnery.mounts(firer))) - 1)
            if gunnery.mounts(firer)
            else 0
        )
    mixed = any(other.vehicle != first.vehicle for other in others)
    return min(len(others), min(fire.most_targets(firer) + mixed, len(firer.fighters)) - 1)


def _ask_mounts(
    form: Form, view: Battle, firer: Unit, first: Unit, others: Sequence[Option[Unit]]
) -> Volley:
    """Ask for a weapon for each other target. The first has the main gun."""
    main, *spare = gunnery.mounts(firer)
    weapons = armour.hull_of(firer).weapons
    aims = [Aim(target=first.id, mounts=(main,))]
    for enemy in form.several(
        _ALSO, others, 1, _other_targets(firer, first, [o.value for o in others])
    ):
        options = [Option(str(n + 1), weapons[n].name, n, str(weapons[n])) for n in spare]
        with form.group(enemy.id, enemy.label):
            mount = form.one(Question("weapon", "Weapon", "With what?", preset=True), options)
        spare.remove(mount)
        aims.append(Aim(target=enemy.id, mounts=(mount,)))
    return Volley(aims=tuple(aims))


def _ask_split(
    form: Form, view: Battle, firer: Unit, first: Unit, others: Sequence[Option[Unit]]
) -> Volley:
    most = _other_targets(firer, first, [other.value for other in others])
    chosen = form.several(_ALSO, others, least=1, most=most)
    # Dealing the figures out in turn, gunners first, gives each target a fair share.
    spare = sorted(firer.fighters, key=lambda figure: figure.weapon is None)
    aims = [Aim(target=first.id)]
    for index, enemy in enumerate(chosen):
        ways = len(chosen) - index + 1
        piercing = [f for f in spare if f.weapon and f.weapon.at]
        dealt = (
            piercing
            if enemy.vehicle
            else [f for f in spare if f not in piercing]
            if first.vehicle
            else []
        )
        share = "+".join(f.id for f in (dealt or spare[1::ways])[: len(spare) - ways + 1])
        question = Question("figures", "Figures", "Who fires at it?", share, preset=True)
        with form.group(enemy.id, enemy.label):
            figures = form.several(question, roster(spare), 1, len(spare) - ways + 1)
        spare = [figure for figure in spare if figure not in figures]
        aims.append(Aim(target=enemy.id, figures=tuple(figure.id for figure in figures)))
    return Volley(aims=tuple(aims))


def roster(figures: Sequence[Figure]) -> list[Option[Figure]]:
    """Return figures as choices."""
    return [Option(f.id, f.name, f, f.weapon.name if f.weapon else "") for f in figures]
