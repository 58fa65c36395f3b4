"""Turning a list's sections into units, each with the ratings of the headings above it."""

import math
from dataclasses import dataclass, field, replace

from campaign import names
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list.figures import VEHICLE
from campaign.systems.tomorrows_war.force_list.headings import Heading, not_understood
from campaign.systems.tomorrows_war.force_list.lines import Line
from campaign.systems.tomorrows_war.force_list.machines import Machine, Model
from campaign.systems.tomorrows_war.force_list.naming import singular
from campaign.systems.tomorrows_war.force_list.outline import MOST_UNITS, Outline, Section, too_many
from campaign.systems.tomorrows_war.force_list.ratings import Keys, overlaid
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


class Roster:
    """The units of an outline, which is told of any more notes and problems."""

    def __init__(self, outline: Outline) -> None:
        self.title = ""
        self.ratings: Keys = {}
        self._outline = outline
        self._groups: list[_Group] = []
        #: The words of each heading that has units, its size, and the units.
        self._fielded: list[tuple[set[str], int, list[Listed]]] = []
        self._patterns: set[int] = set()
        self._places = {id(section): place for place, section in enumerate(outline.sections)}
        for section in outline.sections:
            self._add(section)
        kept = (units for n, (*_, units) in enumerate(self._fielded) if n not in self._patterns)
        self.units = [unit for units in kept for unit in units]
        if len(self.units) > MOST_UNITS:
            raise self.units[MOST_UNITS].line.blamed(too_many())
        self._share_out()

    def _share_out(self) -> None:
        """A heading that turns out to stand over every unit gives its ratings to the side."""
        for group in self._groups:
            if len(group.members) == len(self._fielded):
                self.ratings = overlaid(self.ratings, group.section.ratings)
        self.units = [
            replace(
                unit, ratings={k: v for k, v in unit.ratings.items() if self.ratings.get(k) != v}
            )
            for unit in self.units
        ]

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
        for line, call in section.calls:
            called = [replace(u, under=(*under, u.under[-1])) for u in self._called(line, call)]
            units += _repeated(called, call.count or 1, line)
        units = [replace(u, ratings=overlaid(overlaid(shared, own), u.ratings)) for u in units]
        over = [group.heading for group in self._groups if group.section is not section]
        count = math.prod(each.count or 1 for each in (*over, heading) if each)
        size = heading.size if heading else 0
        self._fielded.append((_words(name), size, _repeated(units, count, section.line)))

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
            outranked = 0 < section.line.level <= group.section.line.level and group.members
            if not (heading.size >= group.size or outranked or (broad and group.members)):
                return
            self._groups.pop()

    def _open_group(self, section: Section, heading: Heading) -> None:
        outline, first = self._outline, not self._fielded
        if section.vehicles and (heading.size < 2 or VEHICLE.search(heading.name)):
            return
        used = any((section.vehicles, section.flawed, section.figures, section.calls))
        used = used or bool(section.machines)
        if section is outline.sections[-1] and not used:
            outline.problems.append((section.line, not_understood()))
        elif first and not heading.count and section is outline.sections[1]:
            self.title = heading.name
        elif not (used or section.ratings or heading.size > 1 or heading.of_a_force):
            outline.notes.append(f"{quoted(heading.name)} has no figures, and is left out.")
        if first and not heading.count and heading.size not in (1, 2):
            self.ratings = overlaid(self.ratings, section.ratings)
        elif heading.size != 1 or heading.count:
            self._groups.append(_Group(section, heading, heading.size or 5))

    def _called(self, line: Line, call: Heading) -> list[Listed]:
        """Return the units under the earlier heading that a line such as "2 x Teams" means."""
        wanted = _words(call.name)
        earlier = {
            n: words for n, (words, size, _) in enumerate(self._fielded) if size == call.size
        }
        fits = [n for n, words in earlier.items() if words == wanted]
        fits = fits or [n for n, words in earlier.items() if wanted <= words]
        if len(fits) == 1:
            self._patterns.add(fits[0])
            self._outline.notes.append("A unit that a later line counts is fielded only there.")
            units = self._fielded[fits[0]][2]
            return [replace(u, ratings=overlaid(u.ratings, call.rated.keys)) for u in units]
        if VEHICLE.search(call.name):
            self._outline.notes.append(f"{quoted(call.name)} has no figures, and is left out.")
        else:
            cause = f"{'More than one' if fits else 'No'} unit above is {quoted(call.name)}."
            fix = "End the line with a colon and list its figures, or use a heading from above."
            self._outline.problems.append((line, Refused(cause, fix)))
        return []


def _repeated(units: list[Listed], count: int, line: Line) -> list[Listed]:
    if len(units) * count > MOST_UNITS:
        raise line.blamed(too_many())
    return units * count if units else []


def _words(name: str) -> set[str]:
    return set(map(singular, names.words(name)))
