"""Asking what a unit does in the Shooting Phase: there and then, or ahead of time in a plan."""

import math
from collections.abc import Mapping, Sequence
from functools import partial

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.platoon_scale import wording
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.menus import presets, strikes
from campaign.systems.platoon_scale.orders import FireOrder, Gun, Shot
from campaign.systems.platoon_scale.rules import morale, shooting, support, targeting
from campaign.systems.platoon_scale.rules.dice import chance
from campaign.systems.platoon_scale.rules.targeting import Laid, Prospect
from campaign.text import inches, listed

BEST, HOLD, STRIKE, TURN = "best", "hold", "strike", "turn"
#: The answer of a plan that lets a unit fire even if it may hit friends.
RISK = "risk"
_SWINGS = {
    "turret": "Turret, or no turn",
    "hull": "Hull, as little as will do",
    "face": "Hull, to face it",
}
_SWING = Question("swing", "Turn to fire", "What turns?", preset=True)


def has_a_use(view: Battle, unit: Unit) -> bool:
    """Return whether a unit has anything to do with its shot."""
    if not shooting.entitled(view, unit):
        return False
    seen = shooting.in_sight(view, unit)
    reached = (targeting.lays(unit, enemy) or support.caster(unit, enemy) for enemy in seen)
    calls = view.strikes[unit.side] and support.marks(view, unit)
    return any(reached) or bool(calls or targeting.turns_to_come_round(view, unit))


def ask_fire(form: Form, view: Battle, unit: Unit, *, careful: bool = False) -> FireOrder:
    """Ask whom a unit fires at now, and say it. One that is `careful` will not risk its friends."""
    found = form.once(targeting.prospects, view, unit)
    good, turns = [p for p in found if p.worth], targeting.turns_to_come_round(view, unit)
    options: list[Option[Unit | str]] = [_option(view, p, careful=careful) for p in found]
    options += _out_of_shot(view, unit, found)
    options += [Option(TURN, "Turn without firing", TURN, "To bear next turn")] * bool(turns)
    idle = TURN if turns else HOLD
    if form.given("target") == BEST:
        options.append(Option(BEST, "The best target", good[0].target if good else idle))
    usual = good[0].target.id if good and not _digs(view, unit) else idle
    question = Question("target", "Target", "At whom?", HOLD if _digs(view, unit) else usual)
    chosen = form.one(question, [*options, *_alternatives(view, unit)])
    if chosen == STRIKE:
        return FireOrder(strike=strikes.ask_mark(form, view, unit, careful=careful))
    if chosen == TURN:
        turned = form.one(_SWING, [Option(key, _SWINGS[key], u) for key, u in turns.items()])
        form.say(f"{unit.label} turns toward an enemy that it cannot yet bear on.")
        return FireOrder(facing=turned.facing, turrets=turned.hull.turrets if turned.hull else ())
    hunker = presets.ask_hunker(form, view, unit)
    if isinstance(chosen, str):
        form.say(f"{unit.label} {'digs out' if unit.stuck else 'holds its fire'}.")
        return FireOrder(hunker=hunker)
    unit = unit.supposing(hunker=hunker or unit.go.hunker)
    grit = strikes.ask_grit(form, unit, chosen)
    order = ask_shots(form, view, unit, chosen, careful=careful)
    return order.model_copy(
        update={"hunker": hunker, "casting": (grit, chosen.id) if grit else None}
    )


def ask_shots(form: Form, view: Battle, unit: Unit, target: Unit, *, careful: bool) -> FireOrder:
    """Ask how a unit turns and shares out its weapons, given its main target."""
    if not (lays := targeting.lays(unit, target)):
        return FireOrder()
    laid = form.one(_SWING, [Option(lay.swing, _SWINGS[lay.swing], lay) for lay in lays])
    shared = _ask_split(form, view, laid, target, careful=careful)
    mode = _ask_mode(form, view, unit, [gun for guns in shared.values() for gun in guns])
    mode = "usual" if careful and mode == "blast" and _blasts_friends(view, unit, target) else mode
    shots: list[Shot] = []
    for enemy in map(view.unit, shared):
        shots.append(shooting.aim(view, unit, enemy, shared[enemy.id], mode))
        odds = wording.odds(view, targeting.weigh(view, laid, enemy, shots[-1]))
        what = listed(shooting.weapon(unit, gun).name for gun in shared[enemy.id])
        what = f" its {what}" if unit.hull else ""
        form.say(
            f"{unit.label} fires{what} at {enemy.label} ({odds}).",
            wording.line_of_fire(unit, enemy.at),
        )
    turrets = targeting.turrets(view, laid, shots)
    return FireOrder(shots=tuple(shots), facing=laid.unit.facing, turrets=turrets)


def sketch_fire(form: Form, view: Battle, unit: Unit) -> None:
    """Ask whom a unit will fire at, when the enemy has yet to move."""
    found = form.once(targeting.prospects, view, unit)
    seen = {prospect.target.id for prospect in found}
    later = [
        Option(enemy.id, enemy.label, enemy, "Out of sight or range for now", enemy.names)
        for enemy in sorted(view.enemies(unit), key=unit.range_to)
        if enemy.id not in seen
    ]
    best = Option(BEST, "The best target then", BEST, "Once the enemy has moved")
    options: list[Option[Unit | str]] = [best, *(_option(view, p) for p in found)]
    question = Question(
        "target", "Target", "At whom will it fire?", HOLD if _digs(view, unit) else BEST
    )
    chosen = form.one(question, [*options, *_alternatives(view, unit), *later])
    if chosen == STRIKE:
        mark = strikes.ask_mark(form, view, unit)
        _ask_risk(form, already=shooting.endangers(view, unit, mark, view.house.strike_radius))
    elif chosen == HOLD:
        form.say("It digs out." if unit.stuck else "It holds its fire.")
    else:
        arrows = [] if isinstance(chosen, str) else [wording.line_of_fire(unit, chosen.at)]
        form.say(
            f"It fires at {'the best target' if isinstance(chosen, str) else chosen.label}.",
            *arrows,
        )
        if not isinstance(chosen, str):
            _ask_risk(form, already=bool(view.foes(chosen)))
        strikes.ask_grit(form, unit, None)
        if targeting.can_pivot(unit):
            form.one(
                _SWING,
                [
                    Option(key, label, key)
                    for key, label in {"least": "As needed", **_SWINGS}.items()
                ],
            )
        for gun in _splittable(unit):
            _ask_gun(form, unit, gun, view.enemies(unit), None)
        _ask_mode(form, view, unit, shooting.guns(unit))


def _ask_risk(form: Form, *, already: bool) -> None:
    question = Question(
        RISK, "Risk friends", "Even if friends may be hit?", "yes" if already else "no", True
    )
    if form.one(question, [Option("no", "No", False), Option("yes", "Yes", True)]):
        form.say("It does so even if friends may be hit.")


def _blasts_friends(view: Battle, unit: Unit, target: Unit) -> bool:
    radius = max(shooting.weapon(unit, gun).blast for gun in shooting.guns(unit))
    return shooting.endangers(view, unit, target.at, radius)


def _digs(view: Battle, unit: Unit) -> bool:
    return unit.stuck and view.stance(unit, "stuck") == "dig"


def _option(view: Battle, prospect: Prospect, *, careful: bool = False) -> Option[Unit]:
    enemy, note = prospect.target, partial(wording.odds, view, prospect)
    risk = Refused(f"{enemy.label} is now fighting friends.", "Choose another target.")
    return Option(
        enemy.id,
        enemy.label,
        enemy,
        note,
        enemy.names,
        risk if careful and prospect.risky else None,
    )


def _out_of_shot(view: Battle, unit: Unit, found: Sequence[Prospect]) -> list[Option[Unit]]:
    """Return the enemies that no weapon reaches, barred unless a power does."""

    def why(enemy: Unit) -> Refused | None:
        cause = f"{unit.label} cannot see {enemy.label}."
        if enemy.id in {seen.id for seen in shooting.in_sight(view, unit)}:
            if support.caster(unit, enemy):
                return None
            far = inches(unit.gap_to(enemy))
            cause = f"No weapon of {unit.label} bears on {enemy.label}, {far} away."
        return Refused(cause, "Choose another target.")

    rest = (e for e in view.enemies(unit) if all(e.id != p.target.id for p in found))
    return [Option(e.id, e.label, e, "A power only", e.names, partial(why, e)) for e in rest]


def _alternatives(view: Battle, unit: Unit) -> list[Option[str]]:
    hold = Option(
        HOLD, "Dig out" if unit.stuck else "Hold fire", HOLD, "It can move next turn" * unit.stuck
    )
    lands = chance(morale.quality(unit).total)
    note = f"In place of its shot: {lands:.0%} on target, {view.strikes[unit.side]} left"
    can_call = view.strikes[unit.side] and support.marks(view, unit)
    return [hold, *[Option(STRIKE, "Call a strike", STRIKE, note)] * bool(can_call)]


def _ask_mode(form: Form, view: Battle, unit: Unit, guns: Sequence[Gun]) -> str:
    missiles = any(shooting.weapon(unit, gun).blast for gun in guns)
    return presets.ask_standing(form, view, unit, "missile", "mode") if missiles else ""


def _splittable(unit: Unit) -> list[Gun]:
    guns = shooting.guns(unit)
    return guns if unit.hull and len(guns) > 1 else []


def _ask_split(
    form: Form, view: Battle, laid: Laid, target: Unit, *, careful: bool
) -> Mapping[str, list[Gun]]:
    """Ask for each weapon's target. One that is no use on the main target finds its own."""
    unit, shared = laid.unit, dict[str, list[Gun]]()
    if not _splittable(unit):
        return {target.id: laid.bearing_on(target)}

    def worth(gun: Gun, enemy: Unit) -> float:
        prospect = targeting.weigh(view, laid, enemy, shooting.aim(view, unit, enemy, [gun]))
        return math.inf if enemy.id == target.id and prospect.harm else prospect.worth

    seen = [enemy for enemy in shooting.in_sight(view, unit) if not (careful and view.foes(enemy))]
    for gun in shooting.guns(unit):
        enemies = [enemy for enemy in seen if gun in laid.bearing_on(enemy)]
        useful = [enemy for enemy in enemies if worth(gun, enemy) or enemy.id == target.id]
        usual = max(useful, key=partial(worth, gun), default=None)
        if enemy := _ask_gun(form, unit, gun, enemies, usual):
            shared.setdefault(enemy.id, []).append(gun)
    return shared


def _ask_gun(
    form: Form, unit: Unit, gun: Gun, enemies: Sequence[Unit], usual: Unit | None
) -> Unit | None:
    name = shooting.weapon(unit, gun).name
    options: list[Option[Unit | None]] = [
        Option("usual", "Main target", usual, "Or another, if it is no use against that")
    ]
    options += [Option(enemy.id, enemy.label, enemy, "", enemy.names) for enemy in enemies]
    question = Question(f"gun{gun[1] + 1}", f"Gun {gun[1] + 1}, {name}", "At whom?", preset=True)
    return form.one(question, [*options, Option(HOLD, "Hold fire", None)])
