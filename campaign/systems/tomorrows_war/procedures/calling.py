"""A call for artillery or aircraft: the request, and the cards that can spoil it."""

from campaign.systems.tomorrows_war import views
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import bombarding, hindrances
from campaign.systems.tomorrows_war.rules import net, requests
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.systems.tomorrows_war.support import Strike, Support
from campaign.text import strong

#: The held cards that answer a call: one refuses aircraft, one brings it down on its caller, and
#: two turn a salvo or an air strike on a unit of the holder's choice.
DENIED, OWN_POSITION, SPOOFED_GUNS, SPOOFED_AIR = (
    "request-denied",
    "own-position",
    "spoofed-guns",
    "spoofed-pilot",
)


def request(play: Play, unit: Unit, strike: Strike) -> None:
    """Ask for something. It comes at once, unless it is an aircraft with other calls to answer."""
    battle, backing = play.state, play.state.sides[unit.side].backing
    support = backing.support[strike.support]
    if why := requests.cannot_call(battle, unit, support):
        play.tell("call", f"{why}.", to=views.audience(battle, unit))
        return
    support.asked = battle.turn
    if support.flies and _plays(play, 1 - unit.side, DENIED):
        return
    linked = bool(net.link(battle, unit)) and hindrances.link_holds(play, unit)
    roll = quality_check(unit, play.dice(), *requests.modifiers(unit, support, linked=linked))
    called_away = support.flies and roll.face <= (1 if linked else 2)
    comes = roll.passed and not called_away
    support.lost = called_away or support.mission == "interface" or support.recalled == "soon"
    at_once = (
        not support.flies
        or "priority" in support.terms
        or (linked and "other-grid" not in support.terms)
    )
    result = (
        "is called away for good"
        if called_away
        else "does not answer"
        if not comes
        else "answers"
        if at_once
        else "will strike as the next turn begins"
    )
    who = unit.label if views.audience(battle, unit) == "all" else battle.sides[unit.side].name
    play.tell("call", f"{who} calls {support.name}, which {strong(result)}: {roll}.", passed=comes)
    if comes:
        strike = _misdirected(play, unit, support, strike)
        if at_once:
            bombarding.deliver(play, unit.side, strike)
        else:
            backing.inbound.append(strike)


def _misdirected(play: Play, caller: Unit, support: Support, strike: Strike) -> Strike:
    enemy = 1 - caller.side
    seen = [unit for unit in play.state.fighting(caller.side) if not unit.hidden]
    if strike.smoke:
        return strike
    if seen and _plays(play, enemy, SPOOFED_AIR if support.flies else SPOOFED_GUNS):
        victim = max(
            seen,
            key=lambda unit: (
                len(unit.fighters) + sum(len(p.figures) for p in play.state.passengers(unit))
            ),
        )
    elif _plays(play, enemy, OWN_POSITION):
        victim = caller
    else:
        return strike
    return strike.model_copy(update={"points": (victim.at,), "astray": True})


def _plays(play: Play, side: int, card: str) -> bool:
    force = play.state.sides[side]
    willing = card in force.hand and play.state.force_stance(side).cards == "use"
    if willing:
        force.hand.remove(card)
        play.tell(
            "card", f"{force.name} plays {strong(card.replace('-', ' ').title())}.", card=card
        )
    return willing
