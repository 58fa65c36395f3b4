"""A call for artillery or aircraft: the request, and the cards that can spoil it."""

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import bombarding, hindrances
from campaign.systems.tomorrows_war.rules import net, requests
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.systems.tomorrows_war.support import Strike, Support
from campaign.text import strong

#: The held cards that answer a call: one refuses aircraft, one brings it down on its caller, and
#: two turn a salvo or an air strike on another unit of the caller's side.
DENIED, OWN_POSITION, SPOOFED_GUNS, SPOOFED_AIR = (
    "request-denied",
    "own-position",
    "spoofed-guns",
    "spoofed-pilot",
)


def request(play: Play, unit: Unit, strike: Strike) -> None:
    """Ask for something. It comes at once, unless it is an aircraft with other calls to answer."""
    battle, backing = play.state, play.state.sides[unit.side].backing
    support, linked = backing.support[strike.support], bool(net.link(battle, unit))
    _man_the_radio(play, unit, support, watches=strike.watches)
    if why := requests.cannot_call(battle, unit, support):
        play.tell("call", f"{why}.", to=views.audience(battle, unit))
        return
    if linked and not hindrances.link_holds(play, unit):
        return
    support.asked = battle.turn
    denied = support.flies and _plays(play, 1 - unit.side, DENIED, "the call is refused")
    if denied or not _answers(play, unit, support, linked=linked):
        support.lost |= support.mission == "interface"
    elif requests.comes_at_once(support, linked=linked):
        _send(play, unit.side, strike)
    else:
        backing.inbound.append(strike)


def bring_in(play: Play, side: int) -> None:
    """Fly the strikes that were called last turn, unless their aircraft have been grounded."""
    force = play.state.sides[side]
    inbound, force.backing.inbound = force.backing.inbound, []
    for strike in inbound:
        support = force.backing.support[strike.support]
        if support.lost or "gale" in force.marks:
            play.tell("air", f"{support.name} {strong('will not come')} after all.")
        else:
            _send(play, side, strike)


def _man_the_radio(play: Play, unit: Unit, support: Support, *, watches: bool) -> None:
    unit.turn.rooted |= not support.flies or unit.tech.sensors == 1
    if not (support.flies or unit.hull):
        marks.give(unit, "on-the-radio")
    if watches:
        unit.turn.overwatch = True
        to = views.audience(play.state, unit)
        play.tell("overwatch", f"{unit.label} goes on Overwatch.", to=to, unit=unit.id)


def _answers(play: Play, unit: Unit, support: Support, *, linked: bool) -> bool:
    """Roll the request."""
    force = play.state.sides[unit.side]
    roll = quality_check(unit, play.dice(), *requests.modifiers(unit, support, linked=linked))
    called_away = requests.called_away(support, roll.face, linked=linked)
    comes = roll.passed and not called_away
    if called_away:
        force.backing.lose_aircraft()
        result = f"{strong('All its aircraft are sent elsewhere')} for good"
    elif not comes:
        result = f"There is {strong('no answer')}"
    elif requests.comes_at_once(support, linked=linked):
        result = f"It is {strong('on its way')}"
    else:
        result = f"It will strike {strong('as the next turn begins')}"
    who = unit.label if views.audience(play.state, unit) == "all" else f"A unit of {force.name}"
    play.tell("call", f"{who} asks for {support.name}: {roll}. {result}.", passed=comes)
    return comes


def _send(play: Play, side: int, strike: Strike) -> None:
    """Deliver a strike where it was asked for, or where one of the enemy's cards turns it."""
    support = play.state.sides[side].backing.support[strike.support]
    if not strike.smoke and (victim := _victim(play, side, support, strike)):
        strike = strike.model_copy(update={"points": (victim.at,), "astray": True})
    bombarding.deliver(play, side, strike)


def _victim(play: Play, side: int, support: Support, strike: Strike) -> Unit | None:
    battle = play.state
    caller, mark = battle.able(strike.caller), _spoofed(battle, side, strike)
    spoof, turned = SPOOFED_AIR if support.flies else SPOOFED_GUNS, "the fire is turned on"
    if mark and _plays(play, 1 - side, spoof, f"{turned} {mark.label}"):
        return mark
    if caller and _plays(play, 1 - side, OWN_POSITION, f"{turned} whoever called for it"):
        return caller
    return None


def _spoofed(battle: Battle, side: int, strike: Strike) -> Unit | None:
    """Return the unit in view that the enemy's standing order picks, the largest of equals."""
    wish = battle.force_stance(1 - side).spoofs

    def worth(unit: Unit) -> tuple[int, int]:
        heads = sum(len(each.fighters) for each in (unit, *battle.passengers(unit)))
        measures = {
            "vehicle": sum(w.ap + w.at for w in unit.hull.weapons) + 1 if unit.hull else 0,
            "leader": unit.leader.command if unit.leader else 0,
            "caller": unit.id == strike.caller,
        }
        return measures.get(wish, 0), heads

    seen = (u for u in battle.fighting(side) if not (u.hidden or marks.has(u, "flying")))
    return max(seen, key=worth, default=None)


def _plays(play: Play, side: int, card: str, effect: str) -> bool:
    force = play.state.sides[side]
    willing = card in force.hand and play.state.force_stance(side).cards == "use"
    if willing:
        force.hand.remove(card)
        title = card.replace("-", " ").title()
        play.tell("card", f"{force.name} plays {strong(title)}: {effect}.", card=card)
    return willing
