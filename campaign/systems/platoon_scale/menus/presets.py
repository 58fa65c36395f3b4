"""The details of an order that are filled in unless the player changes them."""

from dataclasses import replace

from campaign.referee.menu import Form, Option, Question
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Bonus, Unit
from campaign.systems.platoon_scale.orders import MoveOrder
from campaign.systems.platoon_scale.rules import movement, shooting


def ask_standing(form: Form, view: Battle, unit: Unit, topic: str, key: str = "") -> str:
    """Ask for one of a standing order's choices, with that order's filled in."""
    about = view.topics[topic]
    question = Question(
        key or topic, about.title, f"{about.title}?", str(view.stance(unit, topic)), True
    )
    return str(form.one(question, about.choices))


def ask_hunker(form: Form, view: Battle, unit: Unit) -> int:
    """Ask whether a unit hunkers down in its own go, if it may."""
    if not shooting.can_hunker(view, unit):
        return 0
    question = Question("hunker", "Hunker down", "Does it hunker down?", preset=True)
    no, *depths = view.topics["hunker"].choices
    if depth := int(str(form.one(question, [replace(no, label="No"), *depths]))):
        form.say(f"It hunkers down by {depth}.")
    return depth


def ask_posture(form: Form, view: Battle, move: MoveOrder, after: Unit) -> tuple[MoveOrder, Unit]:
    """Ask how a unit ends its move. Return its order and itself with those answers."""
    if after.armored or move.action in ("embark", "leave"):
        return move, after
    if move.action == "charge":
        if view.unit(move.other).armored:
            return move, after
        if pledge := int(ask_standing(form, view, after, "reckless")):
            form.say(f"It is reckless by {pledge}.")
        # An answer that its standing order would give too is left open until the fight.
        open_still = pledge == view.stance(after, "reckless")
        return move.model_copy(update={"pledge": None if open_still else pledge}), after
    drops, free = False, movement.allowance(after)[1] and not view.foes(after)
    if free and not after.prone and move.action != "stand":
        note = '+1 to cover or to shooting; then it crawls, or spends 2" to stand'
        options = [Option("no", "No", False), Option("yes", "Yes", True, note)]
        if drops := form.one(
            Question("prone", "Go prone", "Does it go prone?", preset=True), options
        ):
            form.say("It goes prone.")
    aims = (drops or after.prone) and ask_standing(form, view, after, "prone", "bonus") == "aim"
    bonus: Bonus = "aim" if aims else "cover"
    hunker = ask_hunker(form, view, after)
    after = after.model_copy(update={"prone": after.prone or drops})
    details = {"drops": drops, "bonus": bonus, "hunker": hunker}
    return move.model_copy(update=details), after.supposing(
        bonus=bonus, hunker=hunker or after.go.hunker
    )
