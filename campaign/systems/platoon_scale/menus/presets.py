"""The details of an order that are filled in unless the player changes them."""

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
    if depth := int(str(form.one(question, view.topics["hunker"].choices))):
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
        return move.model_copy(update={"pledge": pledge}), after
    drops, free = False, movement.allowance(after)[1] and not view.foes(after)
    if free and not after.prone and move.action != "stand":
        options = [Option("no", "No", False), Option("yes", "Yes", True)]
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
