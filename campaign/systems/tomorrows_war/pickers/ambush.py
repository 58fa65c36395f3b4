"""Asking when a hidden unit should open fire."""

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war.forces import Ambush, Unit

ORDERS: tuple[Option[Ambush], ...] = (
    Option("early", "Ambush early", "early", "Fire before the enemy is near enough to spot it"),
    Option("close", "Ambush up close", "close", "Wait for Optimum Range, and risk being spotted"),
    Option("hold", "Lie low", "hold", "Hold fire unless told otherwise"),
)


def ask_ambush(form: Form, unit: Unit) -> Ambush:
    """Ask for the order that a hidden unit follows when its side is not being asked anyway."""
    question = Question("ambush", "Ambush", "When does it open fire?", unit.ambush, preset=True)
    return form.one(question, ORDERS)
