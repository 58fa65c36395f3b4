"""Testing a unit's nerve, and replacing its leaders."""

from campaign.referee.step import Play
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.forces import CONFIDENCE, ROUTED, Unit
from campaign.systems.dirtside.rules import nerve
from campaign.systems.dirtside.rules.nerve import Test, Threat
from campaign.text import strong


def confidence_test(play: Play[Battle], unit: Unit, threat: Threat) -> bool:
    """Test a unit's confidence, and return whether it holds. A cybertank's always does."""
    if unit.cybertank or unit.confidence == ROUTED:
        return unit.cybertank
    test = nerve.take(play.dice(), unit.quality, unit.leadership, threat)
    unit.confidence = max(ROUTED, unit.confidence - test.drop)
    level = CONFIDENCE[unit.confidence]
    result = f"stays {level}" if test.passed else f"drops to {strong(level)}"
    brief = "" if test.passed else f"{unit.label} {result}."
    _tell(play, "confidence", unit, test, f"{unit.label} confidence: {test} → {result}.", brief)
    return test.passed


def reaction_test(play: Play[Battle], unit: Unit, threat: Threat, yes: str, no: str) -> bool:
    """Test whether a unit has the nerve for something, and say that it does or does not."""
    if unit.cybertank:
        return True
    test = nerve.take(play.dice(), unit.quality, unit.leadership, threat)
    text = f"{unit.label} reaction: {test} → {yes if test.passed else strong(no)}."
    _tell(play, "reaction", unit, test, text, "" if test.passed else f"{unit.label} {no}.")
    return test.passed


def dares(play: Play[Battle], unit: Unit, *, exposing: bool = False) -> bool:
    """Return whether a unit will move. It tests once in an activation, if it must at all."""
    threat = nerve.worst(nerve.of_moving(unit, exposing=exposing))
    if threat and not (unit.steeled or unit.balked):
        unit.steeled = reaction_test(play, unit, threat, "goes", "will not move")
        unit.balked = not unit.steeled
    return not unit.balked


def _tell(play: Play[Battle], kind: str, unit: Unit, test: Test, text: str, brief: str) -> None:
    play.tell(kind, text, brief=brief, unit=unit.id, threat=test.threat.level, passed=test.passed)


def attacked(play: Play[Battle], unit: Unit, attacker: Unit) -> None:
    """Note that a unit has come under attack. The first time, green troops may panic."""
    first, unit.attacker = unit.attacker is None, attacker.id
    if first and (unit.quality == "green" or unit.panics):
        unit.panicked = not reaction_test(play, unit, nerve.PANIC, "keeps its head", "panics")


def put_under_fire(unit: Unit) -> None:
    """Give a unit a marker that lasts to the end of the next activation that it begins."""
    unit.under_fire, unit.recovering = not unit.cybertank, False


def shake(unit: Unit) -> None:
    """Drop a unit's confidence by a level, with no test."""
    if not unit.cybertank:
        unit.confidence = max(ROUTED, unit.confidence - 1)


def leaderless(unit: Unit) -> bool:
    """Return whether a unit has survivors, but no leader among them."""
    return bool(unit.alive) and not any(element.leader for element in unit.elements)


def appoint(play: Play[Battle], unit: Unit) -> None:
    """Pick a unit's leader, in secret."""
    wanted = play.state.stance(unit, "successor")
    preferred = {"vehicle": unit.vehicles, "team": [e for e in unit.elements if e.team]}
    among = preferred.get(wanted) or unit.elements
    chosen = among[play.dice(unit.side).roll(len(among)) - 1] if len(among) > 1 else among[0]
    for element in unit.figures:
        element.leader = element is chosen


def succeed(play: Play[Battle], unit: Unit) -> None:
    """Have a survivor take over from a unit's dead leader."""
    face = play.dice().roll(6)
    unit.leadership = nerve.successor(unit.leadership, face)
    rolled = f"{face} on D6 (worse on 1 to 3, better on 6)"
    text = f"{unit.label} has a new leader: {rolled} → {strong(unit.rating)}."
    play.tell("successor", text, brief=f"{unit.label} has lost its leader.", unit=unit.id)
    appoint(play, unit)
    leader = next(element.id for element in unit.elements if element.leader)
    play.tell("leader", f"{leader} now leads {unit.label}.", brief="", to=unit.side)


def mourn(play: Play[Battle]) -> None:
    """Shake the whole of any force whose commander is gone."""
    battle = play.state
    for lost in battle.units:
        if lost.commander and (lost.fate or not lost.alive or leaderless(lost)):
            lost.commander = False
            battle.leaderless += (lost.side,)
            for unit in battle.units:
                if unit.side == lost.side and not unit.fate:
                    shake(unit)
            name = battle.sides[lost.side].name
            effects = (
                "Every unit drops a level of confidence, and can no longer be rallied. "
                "None may begin an advance in this turn."
            )
            play.tell("command", f"{strong(f'The commander of {name} is lost')}. {effects}")
