"""Asking what a unit should fire at, and how."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.pickers import mounts
from campaign.systems.tomorrows_war.rules import aiming, fire, gunnery, net, sight
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.odds import average, chance_of_a_hit, hit_chances
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.stance import Stance, Trade
from campaign.text import counted, inches, listed, strong

TARGET = Question("target", "Target", "Fire at whom?")
HOLD_FIRE = Option(NONE, "Hold fire", None)

#: A way of taking a shot: its key, its label and the shot.
_Way = tuple[str, str, Shot]

_TOO_UNLIKELY = 0.005
_MODE = Question("mode", "Fire", "How does it fire?", preset=True)
_ALSO = Question("also", "Other targets", "Split its fire with which other targets?")


def odds(view: Battle, shot: Shot) -> str:
    """Return a shot in a few words: `9": 6D8 against 5D8, 48% to hit`."""
    dice = (
        f"{pool} against {gunnery.defense(part, pool.size)}" for part, pool in gunnery.rated(shot)
    )
    chance = f"{chance_of_a_hit(view, shot):.0%} to hit"
    return f"{inches(shot.range)}: {' and '.join(dice) or 'no dice'}, {chance}"


def targets(view: Battle, firer: Unit) -> list[Option[Unit]]:
    """Return every known enemy, the nearest first, barring those that cannot be fired at."""

    def option(enemy: Unit) -> Option[Unit]:
        barred = partial(_cannot_open_fire, view, firer, enemy)
        return Option(enemy.id, enemy.label, enemy, partial(note, enemy), enemy.names, barred)

    def note(enemy: Unit) -> str:
        shot = aiming.shot_at(view, firer, enemy)
        return odds(view, replace(shot, suppress=marks.has(firer, "just-dismounted")))

    return [option(enemy) for enemy in sorted(view.force(1 - firer.side), key=firer.range_to)]


def _cannot_open_fire(view: Battle, firer: Unit, enemy: Unit) -> Refused | None:
    """Return why a unit cannot make an enemy the target of its activation."""
    refused = aiming.cannot_fire(view, firer, enemy)
    if refused or not marks.has(firer, "just-dismounted"):
        return refused
    suppressing = replace(aiming.shot_at(view, firer, enemy), suppress=True)
    if gunnery.dice(suppressing) and not enemy.vehicle:
        return None
    why = f"{firer.label} has only just dismounted, and cannot suppress {enemy.label}."
    return Refused(why, "It can still fire as a reaction.")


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
        volley = _ask_split(form, view, shot, [o for o in others if not o.barred])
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
    likely = ((n, p) for n, p in enumerate(chances) if p >= _TOO_UNLIKELY)
    spread = ", ".join(f"{counted(n, 'hit') if n else 'No hit'} {p:.0%}" for n, p in likely)
    form.say(f"{spread}. On average {average(chances):.1f}.")
    if shot.swarmed and _endangers(shot):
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
    """Return the ways to fire that make sense, the default first. A split asks more."""
    firer, target = shot.firer, shot.target
    suppress = Volley.at(target.id, suppress=True)
    if marks.has(firer, "just-dismounted"):
        return [Option("suppress", "Suppressing", suppress, "It has only just dismounted")]
    ways = [*_sparing_a_friend(shot), ("normal", "Normal", shot), *_in_part(view, shot)]
    modes: list[Option[Volley | None]] = [
        Option(key, label, _volley(shot, way), partial(odds, view, way)) for key, label, way in ways
    ]
    if not (shot.suppresses_freely or target.hull) and gunnery.dice(replace(shot, suppress=True)):
        note = "2 dice fewer, but it can suppress without a hit"
        modes.insert(1, Option("suppress", "Suppressing", suppress, note))
    if _other_targets(shot, [other.value for other in others if not other.barred]):
        more = "".join(f", with one more for {r.why}" for r in marks.at(firer, "targets"))
        note = f"Share the {'weapons' if firer.hull else 'figures'} between targets{more}"
        modes.append(Option("split", "Split", None, note))
    return modes


def _in_part(view: Battle, shot: Shot) -> Iterator[_Way]:
    """Yield the shots that use only some of a unit's fire, or aim it in a special way."""
    firer, target = shot.firer, shot.target
    if net.can_synchronize(view, firer, target) and not shot.synchronized:
        yield "sync", "Synchronized", replace(shot, synchronized=True)
    if target.vehicle and any(part.at_hull for part in gunnery.parts(shot)):
        way = replace(shot, at_the_open=True)
        if parts := gunnery.parts(way):
            yield "exposed", f"At {wording.victim(view, parts[0])}", way
    if firer.hull:
        alone = mounts.able(shot)
        for option in alone if len(alone) > 1 else ():
            way = replace(shot, mounts=(option.value,))
            yield f"only-{option.key}", f"Only its {option.label}", way
    gunners = replace(shot, figures=[figure for figure in firer.fighters if figure.weapon])
    gains = gunners.figures and gunners.in_optimum_range and not shot.in_optimum_range
    if gains and not (firer.hull or target.hull) and gunnery.dice(gunners):
        yield "gunners", "Gunners only", gunners


def _sparing_a_friend(shot: Shot) -> Iterator[_Way]:
    """Yield the fire that cannot harm the vehicle on which a target is climbing, if some can."""
    if not _endangers(shot):
        return
    if shot.firer.hull:
        each = (option.value for option in mounts.able(shot))
        places = tuple(n for n in each if not _endangers(replace(shot, mounts=(n,))))
        careful = replace(shot, mounts=places) if places else None
    else:
        figures = [f for f in shot.figures if not _endangers(replace(shot, figures=[f]))]
        careful = replace(shot, figures=figures) if figures else None
    if careful and gunnery.dice(careful) and not _endangers(careful):
        yield "careful", "Only what cannot harm the vehicle", careful


def _endangers(shot: Shot) -> bool:
    return bool(shot.swarmed) and any(part.at_hull for part in gunnery.parts(shot))


def _volley(whole: Shot, way: Shot) -> Volley:
    """Return the order for one way of taking a shot."""
    figures = () if way.figures == whole.figures else tuple(figure.id for figure in way.figures)
    aim = Aim(target=way.target.id, figures=figures, mounts=way.mounts, at_the_open=way.at_the_open)
    return Volley(aims=(aim,), synchronized=way.synchronized and not whole.synchronized)


def _other_targets(shot: Shot, others: Sequence[Unit]) -> int:
    """Return how many more targets a unit can take on. Armour and infantry at once is no split."""
    firer = shot.firer
    if firer.hull:
        return max(0, min(len(others), mounts.most_targets(shot) - 1))
    mixed = any(other.vehicle != shot.target.vehicle for other in others)
    return min(len(others), min(fire.most_targets(firer) + mixed, len(firer.fighters)) - 1)


def _ask_split(form: Form, view: Battle, shot: Shot, others: Sequence[Option[Unit]]) -> Volley:
    firer, first = shot.firer, shot.target
    most = _other_targets(shot, [other.value for other in others])
    chosen = form.several(_ALSO, others, least=1, most=most)
    if firer.hull:
        return mounts.ask_split(form, view, firer, [first, *chosen])
    # Dealing the figures out in turn, gunners first, gives each target a fair share.
    spare = sorted(firer.fighters, key=lambda figure: figure.weapon is None)
    aims = [Aim(target=first.id)]
    for index, enemy in enumerate(chosen):
        ways = len(chosen) - index + 1
        piercing = [f for f in spare if f.weapon and f.weapon.at]
        riflemen = [f for f in spare if f not in piercing] if first.vehicle else []
        dealt = piercing if enemy.vehicle else riflemen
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
