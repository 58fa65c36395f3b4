"""Who starts in which vehicle, and who works which bot."""

from collections.abc import Iterator, Sequence

from campaign import names
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list.ratings import ON_FOOT, Keys
from campaign.systems.tomorrows_war.force_list.units import Listed
from campaign.text import quoted

#: A unit as it was listed, and its keys.
Entry = tuple[Listed, Keys]


def seat(entries: Sequence[Entry], notes: list[str]) -> None:
    """Put each unit aboard the vehicle that it names, or else one under its own heading."""
    room = {keys["name"]: unit.model.seats for unit, keys in entries if unit.model}
    wishes = [(keys.pop("aboard", ""), unit, keys) for unit, keys in entries]
    for wish, unit, keys in sorted(wishes, key=lambda each: not each[0]):
        if unit.machine or wish == ON_FOOT:
            continue
        choices = _named(entries, wish, unit) if wish else list(_at_hand(entries, unit))
        emptiest = max(choices, key=room.__getitem__, default="")
        if emptiest and room[emptiest] >= len(unit.figures):
            keys["aboard"] = emptiest
            room[emptiest] -= len(unit.figures)
        elif wish:
            cause = f"{quoted(emptiest)} has no room for {quoted(keys['name'])}."
            raise unit.line.blamed(Refused(cause, "Put fewer aboard, or add a vehicle."))
        elif emptiest:
            notes.append(f"{quoted(keys['name'])} starts on foot, as it has no room to ride.")


def give_operators(entries: Sequence[Entry]) -> None:
    """Have the soldiers under a bot's own heading work it."""
    busy: list[str] = []
    for unit, keys in entries:
        crews = [k["name"] for u, k in entries if not u.machine and u.under[-1] == unit.under[-1]]
        if unit.machine and not unit.model and crews:
            keys["operator"] = min(crews, key=busy.count)
            busy.append(keys["operator"])


def _at_hand(entries: Sequence[Entry], unit: Listed) -> Iterator[str]:
    for other, keys in entries:
        inside = other.model and other.model.seats and other.model.ride != "on-top"
        if inside and other.under[-1] in unit.under:
            yield keys["name"]


def _named(entries: Sequence[Entry], wish: str, unit: Listed) -> list[str]:
    """Return the vehicle of some name, or else all those of that design or under that heading."""
    vehicles = {keys["name"]: (u.name, u.model.name) for u, keys in entries if u.model}
    wanted = names.fold(wish)
    found = [name for name in vehicles if names.fold(name) == wanted]
    found = found or [name for name, kinds in vehicles.items() if wanted in map(names.fold, kinds)]
    if not vehicles:
        flaw = Refused(f"There is no vehicle {quoted(wish)}.", "Add a line such as 1 x Truck.")
        raise unit.line.blamed(flaw)
    if not found:
        raise unit.line.blamed(Refused(*unknown(wish, "a vehicle in the list", list(vehicles))))
    return found
