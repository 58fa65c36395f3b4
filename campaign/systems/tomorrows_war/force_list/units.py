"""Turning a list's sections into units, each with the ratings of the headings above it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from campaign import names
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list.figures import VEHICLE
from campaign.systems.tomorrows_war.force_list.headings import Heading, not_understood
from campaign.systems.tomorrows_war.force_list.lines import Line
from campaign.systems.tomorrows_war.force_list.machines import Machine, Model
from campaign.systems.tomorrows_war.force_list.naming import singular
from campaign.systems.tomorrows_war.force_list.outline import MOST_UNITS, Outline, Section, too_many
from campaign.systems.tomorrows_war.force_list.ratings import Keys, overlaid, suits
from campaign.text import quoted


@dataclass(frozen=True)
class Listed:
    """A unit, before it has a name of its own."""

    line: Line
    name: str
    ratings: Keys
    figures: list[Keys]
    #: The places in the outline of the headings over it, its own the last.
    under: tuple[int, ...]
    machine: Machine | None = None

    @property
    def model(self) -> Model | None:
        return self.machine.model if self.machine else None


@dataclass
class _Group:
    """A heading over other headings."""

    section: Section
    heading: Heading
    #: A heading of this size or more ends it.
    size: int
    members: list[Section] = field(default_factory=list)

    def outranked_by(self, section: Section, heading: Heading) -> bool:
        """Whether the way that a heading is set out puts it beside this one, and not under it."""
        if not self.members:
            return False
        if self.heading.of_a_force and self.section.ratings:
            return heading.of_a_force
        level, last = self.section.line.level, self.members[-1].line.level
        # Text copied from a book may give a squad and its teams one level of heading.
        flat = last == level or (not last and len(self.members) == 1)
        return 0 < section.line.level <= level and not (
            flat and 0 < heading.size < self.heading.size
        )


@dataclass
class _Entry:
    """A section that has units, and what it takes from the headings over it."""

    section: Section
    #: Its units, less those that its lines call for from other sections.
    units: list[Listed]
    ratings: Keys
    count: int
    under: tuple[int, ...]
    #: Another section calls for it, and it is fielded only there.
    is_a_pattern: bool = False


class Roster:
    """The units of an outline, which is told of any more notes and problems."""

    def __init__(self, outline: Outline) -> None:
        self.title = ""
        self.ratings: Keys = {}
        self._outline = outline
        self._groups: list[_Group] = []
        #: These three are by a section's place in the outline.
        self._entries: dict[int, _Entry] = {}
        #: None while its units are being worked out.
        self._fielded: dict[int, list[Listed] | None] = {}
        #: What a line gets by counting a heading: its own units, or else those under it.
        self._contents: dict[int, list[int]] = {}
        self._places = {id(section): place for place, section in enumerate(outline.sections)}
        for section in outline.sections:
            self._add(section)
        fielded = [(entry, self._field(place)) for place, entry in self._entries.items()]
        self.units = [unit for entry, units in fielded if not entry.is_a_pattern for unit in units]
        if len(self.units) > MOST_UNITS:
            raise self.units[MOST_UNITS].line.blamed(too_many())
        self._share_out()

    def _share_out(self) -> None:
        """A heading that turns out to stand over every unit gives its ratings to the side."""
        for group in self._groups:
            if len(group.members) == len(self._entries):
                self.ratings = overlaid(self.ratings, group.section.ratings)
        self.units = [replace(unit, ratings=self._unlike_the_side(unit)) for unit in self.units]

    def _unlike_the_side(self, unit: Listed) -> Keys:
        """No armour at all is unlike the side's, if that is powered."""
        unsuited = suits(self.ratings) and not suits(unit.ratings)
        return {
            key: value
            for key, value in unit.ratings.items()
            if self.ratings.get(key) != value or (key == "armour" and unsuited)
        }

    def _add(self, section: Section) -> None:
        heading, own = section.heading, section.ratings
        filled = bool(section.figures or section.calls or section.machines)
        over_others = self._stands_over_others(section)
        if heading is None:
            self.ratings, own = own, {}
        else:
            self._close_groups(section, heading, filled=filled)
            if heading.of_a_force or over_others or not filled:
                self._open_group(section, heading)
                own = {}
        if not filled:
            return
        shared: Keys = {}
        for group in self._groups:
            shared = overlaid(shared, group.section.ratings)
            group.members.append(section)
        name = heading.name if heading else ""
        headings = (*(group.section for group in self._groups), section)
        under = tuple(self._places[id(each)] for each in headings)
        alone = not (section.figures or section.calls or section.machines[1:] or over_others)
        named = alone and heading is not None and section.machines[0][0] is not section.line
        units = [
            Listed(
                line,
                machine.called or (name if named else machine.kind),
                machine.rated.keys,
                machine.figures,
                under,
                machine,
            )
            for line, machine in section.machines
        ]
        if section.figures:
            units.append(Listed(section.line, name, section.skills, section.figures, under))
        over = [group.heading for group in self._groups if group.section is not section]
        count = math.prod(each.count or 1 for each in (*over, heading) if each)
        self._entries[under[-1]] = _Entry(section, units, overlaid(shared, own), count, under)
        for place in dict.fromkeys(under):
            if place == under[-1] or place not in self._entries:
                self._contents.setdefault(place, []).append(under[-1])
        if len(self._entries) > MOST_UNITS or len(section.calls) > MOST_UNITS:
            raise section.line.blamed(too_many())

    def _field(self, place: int) -> list[Listed]:
        """Return all the units of a section, with those that it calls for."""
        if place not in self._fielded:
            entry, self._fielded[place] = self._entries[place], None
            units = list(entry.units)
            for line, call in entry.section.calls:
                called = self._called(place, line, call)
                called = [replace(u, under=(*entry.under, u.under[-1])) for u in called]
                units += _repeated(called, call.count or 1, line)
            units = [replace(u, ratings=overlaid(entry.ratings, u.ratings)) for u in units]
            self._fielded[place] = _repeated(units, entry.count, entry.section.line)
        return self._fielded[place] or []

    def _stands_over_others(self, section: Section) -> bool:
        """Whether a heading with only vehicles of its own is a squad's, or the list's title."""
        heading, sections = section.heading, self._outline.sections
        if not (heading and section.machines) or section.figures or section.calls:
            return False
        titles = section is sections[1] and section.line.level > 0 and bool(sections[2:])
        titles = titles and all(other.line.level != section.line.level for other in sections[2:])
        return titles or heading.size > 1

    def _close_groups(self, section: Section, heading: Heading, *, filled: bool) -> None:
        broad = not (filled or heading.size or section.vehicles) and bool(section.ratings)
        while self._groups:
            group = self._groups[-1]
            if not group.members and heading.size >= group.size and group.section.ratings:
                group.size = heading.size + 1  # Its first member is as large as it said it was.
            outranked = group.outranked_by(section, heading)
            if not (heading.size >= group.size or outranked or (broad and group.members)):
                return
            self._groups.pop()

    def _open_group(self, section: Section, heading: Heading) -> None:
        outline, first = self._outline, not self._entries
        left_out = f"{quoted(heading.name)} has no figures, and is left out."
        if section.vehicles and (heading.size < 2 or VEHICLE.search(heading.name)):
            outline.notes += [left_out] if heading.count and heading.size else []
            return
        used = any((section.vehicles, section.flawed, section.figures, section.calls))
        used = used or bool(section.machines)
        if section is outline.sections[-1] and not used:
            outline.problems.append((section.line, not_understood()))
        elif first and not heading.count and section is outline.sections[1]:
            self.title = heading.name
        elif not (used or section.ratings or heading.size > 1 or heading.of_a_force):
            outline.notes.append(left_out)
        if first and not heading.count and heading.size != 2:
            self.ratings = overlaid(self.ratings, section.ratings)
        elif heading.size != 1 or heading.count:
            self._groups.append(_Group(section, heading, heading.size or 5))
        elif section.ratings and not used:
            outline.notes.append(left_out)

    def _called(self, place: int, line: Line, call: Heading) -> list[Listed]:
        """Return the units under the heading that a line such as "2 x Teams" means."""
        fits = self._meant(call, (other for other in self._contents if other < place))
        fits = fits or self._meant(call, (other for other in self._contents if other > place))
        if len(fits) == 1:
            self._outline.notes.append("A unit that another line counts is fielded only there.")
            units = [unit for pattern in fits[0] for unit in self._field(pattern)]
            for pattern in fits[0]:
                self._entries[pattern].is_a_pattern = True
            return [replace(u, ratings=overlaid(u.ratings, call.rated.keys)) for u in units]
        if VEHICLE.search(call.name):
            self._outline.notes.append(f"{quoted(call.name)} has no figures, and is left out.")
        else:
            cause = f"{'More than one' if fits else 'No other'} unit is {quoted(call.name)}."
            fix = "End the line with a colon and list its figures, or use another unit's heading."
            self._outline.problems.append((line, Refused(cause, fix)))
        return []

    def _meant(self, call: Heading, places: Iterable[int]) -> list[list[int]]:
        """Return the sections of each heading that a call fits. None may be calling already."""
        wanted, found = _words(call.name), []
        for place in places:
            heading, sections = self._outline.sections[place].heading, self._contents[place]
            free = all(self._fielded.get(section, ()) is not None for section in sections)
            if free and heading and heading.size == call.size and wanted <= _words(heading.name):
                found.append((_words(heading.name), sections))
        exact = [sections for words, sections in found if words == wanted]
        return exact or [sections for _, sections in found]


def _repeated(units: list[Listed], count: int, line: Line) -> list[Listed]:
    if len(units) * count > MOST_UNITS:
        raise line.blamed(too_many())
    return units * count if units else []


@lru_cache(1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(map(singular, names.words(name)))
