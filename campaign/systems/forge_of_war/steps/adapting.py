"""What a unit does when its planned order has become impossible, or it was given none."""

from collections.abc import Iterator

from campaign.referee.menu import Draft
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.menus.shots import ANY
from campaign.systems.forge_of_war.rules import command


def adaptations(view: Battle, unit: Unit, draft: Draft) -> Iterator[Draft]:
    """Yield orders that keep less and less of one that was planned."""
    if "target" in draft:
        yield {**draft, "target": ANY}
    for action in _actions(draft):
        yield action
        if action["action"] == "charge":
            yield from _closing(view, unit, action)
        elif "target" in action:
            yield {**action, "target": ANY}
    if "target" in draft:
        yield {"action": "fire", "target": draft["target"]}
    yield {"action": "fire", "target": ANY}
    if draft.get("action") == "fire" and not command.removable(unit):
        yield {"action": "cover"}


def own_devices(view: Battle, unit: Unit) -> Draft:
    """Return the order of a unit that has been given none."""
    if view.foes(unit):
        return {}
    if view.trapped(unit) and view.stance(unit, "bail") == "bail":
        return {"action": "bail"}
    return {"action": "rally" if command.removable(unit) else "hold"}


def _actions(draft: Draft) -> Iterator[Draft]:
    """Yield each of an order's actions by itself. Its answers are in the order of asking."""
    answers = list(draft.items())
    cut = list(draft).index("then") if draft.get("then", "nothing") != "nothing" else len(answers)
    yield dict(answers[:cut])
    if second := {key.removeprefix("then."): text for key, text in answers[cut:]}:
        yield {"action": second.pop("then"), **second}


def _closing(view: Battle, unit: Unit, charge: Draft) -> Iterator[Draft]:
    """A charge that cannot get home becomes an advance, or for the unarmed another charge."""
    target = view.unit(charge["target"]).label
    if not unit.guns:
        yield {"action": "charge", "rush": charge["rush"]}
    yield {"action": "move-fire", "to": f"Toward {target}"}
    yield from ({"action": "move", "to": f"{way} {target}"} for way in ("Run toward", "Toward"))
