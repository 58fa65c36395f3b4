"""A small menu with a field of each kind."""

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused

UNITS = [
    Option("1", "1 Alpha", "alpha", aliases=("Alpha",)),
    Option("2", "2 Alpine", "alpine"),
    Option("3", "3 Bravo", "bravo", barred=Refused("Bravo is pinned.", "Choose another.")),
]
KIT = [Option(name, name.title(), name) for name in ("rope", "radio", "flares")]
PACES = [Option("slow", "Slow", "slow"), Option("fast", "Fast", "fast")]


def square(text: str) -> Option[str]:
    if text.upper() != "M14":
        raise Refused("That is not a square.", "Type M14.")
    return Option(text, "M14", "M14")


def patrol(form: Form) -> tuple[str, ...]:
    """Alpha may move or wait. Alpine can only wait."""
    unit = form.one(Question("unit", "Unit", "Which unit?"), UNITS)
    actions = [Option(name, name.title(), name) for name in ("wait", "move")]
    action = form.one(Question("do", "Action", "Do what?"), actions[: 1 + (unit == "alpha")])
    if action == "wait":
        return (unit, action)
    to = form.place(
        Question("to", "Place", "Where?"), [Option("mill", "Mill", "mill")], square, "…"
    )
    pace = form.one(Question("pace", "Pace", "How fast?", preset=True), PACES)
    form.say(f"{unit} goes to {to}.")
    return (unit, to, pace)


def packing(form: Form) -> list[str]:
    return form.several(Question("kit", "Kit", "Take what?"), KIT, most=2)


def paces(form: Form) -> list[str]:
    chosen = []
    for unit in UNITS[:2]:
        with form.group(unit.key, unit.label):
            chosen.append(form.one(Question("pace", "Pace", "How fast?", preset=True), PACES))
    return chosen
