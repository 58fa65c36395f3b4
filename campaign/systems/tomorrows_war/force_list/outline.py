"""Sorting a list's lines into sections: each a heading, and what stands under it."""

import re
from dataclasses import dataclass, field

from campaign.refusal import Refused
from campaign.systems.tomorrows_war.force_list import (
    attributes,
    figures,
    headings,
    ratings,
    weapons,
)
from campaign.systems.tomorrows_war.force_list.headings import Heading
from campaign.systems.tomorrows_war.force_list.lines import LONGEST_LINE, Line
from campaign.systems.tomorrows_war.force_list.machines import Garage, Machine, read_machine
from campaign.systems.tomorrows_war.force_list.ratings import Keys, Rated
from campaign.text import quoted

MOST_FIGURES, MOST_UNITS = 24, 100

_VEHICLE_STAT = re.compile(
    r"(?:name|class|type|(?:front|side|rear|deck) armou?r|main (?:gun|weapon))(?: \(tl\d\))? ?:",
    re.I,
)
_ATTRIBUTES = re.compile(r"(?:(?:typical|unit|special) ){0,2}(?:attributes|traits)[ &a-z]*:?", re.I)


@dataclass
class Section:
    """A heading and the lines under it. The first section of a list has no heading."""

    line: Line
    heading: Heading | None = None
    ratings: Keys = field(default_factory=dict)
    figures: list[Keys] = field(default_factory=list)
    #: The ratings that its figures give to their own unit alone.
    skills: Keys = field(default_factory=dict)
    #: Lines such as "2 x Fireteams", which call for units that are set out above.
    calls: list[tuple[Line, Heading]] = field(default_factory=list)
    machines: list[tuple[Line, Machine]] = field(default_factory=list)
    #: It has vehicles that are left out, as their designs are not known.
    vehicles: bool = False
    #: A line under it has been refused, so it may be less empty than it seems.
    flawed: bool = False


class Outline:
    """A whole list, read a line at a time."""

    def __init__(self, lines: list[Line], garage: Garage) -> None:
        self._garage = garage
        self.sections = [Section(lines[0] if lines else Line(1, "", ""))]
        self.notes: list[str] = []
        self.problems: list[tuple[Line, Refused]] = []
        self._in_attributes = self._in_vehicle = False
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            try:
                self._read(line, following)
            except Refused as flaw:
                self.problems.append((line, flaw))
                self.sections[-1].flawed = True

    def _read(self, line: Line, following: Line | None) -> None:
        if len(line.text) > LONGEST_LINE:
            raise Refused("It is too long.", f"Keep a line to {LONGEST_LINE} characters.")
        if _ATTRIBUTES.fullmatch(line.text):
            self._in_attributes = True
            return
        if self._is_of_a_vehicle(line, following):
            self.notes.append("A vehicle's stats are left out: a list can only name its design.")
            self.sections[-1].vehicles = self._in_vehicle = True
            return
        count, text = figures.counted_off(line.text)
        listed = line.bullet is not None and count is None and not figures.WITH.search(text)
        self._in_vehicle, self._in_attributes = False, self._in_attributes and listed
        if count == 0:
            raise Refused("There are none of them.", "Give a count from 1, or remove the line.")
        if machine := not self._in_attributes and read_machine(text, self._garage):
            self._park(line, machine, count or 1)
        elif self._in_attributes or (_is_ratings(line) and not self._names_a_unit(line, following)):
            self._rate(ratings.rated(line.text))
        elif _is_figures(line, following):
            self._enlist(text, count or 1)
        else:
            self._head(line, following)

    def _names_a_unit(self, line: Line, following: Line | None) -> bool:
        """A line such as "Weapon Team" may be an attribute, or the heading of the next unit."""
        section, name = self.sections[-1], headings.opening(line.text)
        if not attributes.named(name) or line.bullet is not None:
            return False
        if not _stands_under(following, line):
            return False
        of_a_team = section.heading and section.heading.size == 1
        if not (attributes.trait(name) or section.heading or " " in name):
            return True  # As "Blades" is, at the top of a list.
        return bool(section.figures or (headings.size_of(name) and not of_a_team))

    def _is_of_a_vehicle(self, line: Line, following: Line | None) -> bool:
        if _VEHICLE_STAT.match(line.text):
            return True
        if not self._in_vehicle or line.level or figures.counted_off(line.text)[0]:
            return False
        if ":" in line.text[:-1]:
            return not ratings.DICE.search(line.text)
        after = following.text[:LONGEST_LINE] if following else ""
        rated = ratings.LABEL.match(after) and not _ATTRIBUTES.match(after)
        heads = rated or figures.counted_off(after)[0]
        return not (heads or figures.WITH.search(line.text) or headings.size_of(line.text))

    def _park(self, line: Line, machine: Machine, count: int) -> None:
        """Add some machines. One that is set out as a heading has its passengers under it."""
        if line.level or line.text.endswith(":"):
            heading = Heading("Passengers", None, Rated(), 0, marked=True, of_a_force=False)
            self.sections.append(Section(line, heading))
        section = self.sections[-1]
        if len(section.machines) + count > MOST_UNITS:
            raise too_many()
        section.machines += [(line, machine)] * count
        self._rate(Rated(notes=machine.rated.notes, rest=machine.rated.rest))

    def _rate(self, rated: Rated) -> None:
        ratings.merge(self.sections[-1].ratings, rated.keys)
        self.notes += [*rated.notes, *map(ratings.unrefereed, rated.rest)]

    def _enlist(self, text: str, count: int) -> None:
        section = self.sections[-1]
        label = headings.opening(figures.WITH.split(text)[0])
        if headings.size_of(label) and not figures.VEHICLE.search(label):
            raise Refused(
                f"{quoted(label)} is a unit, and its figures are not given.",
                "Make it a heading, with a line under it for each kind of figure.",
            )
        found = figures.read_figures(text, count)
        ratings.merge(section.skills, found.ratings)
        self.notes += found.notes
        if not found.figure:
            section.vehicles = True
        elif (total := len(section.figures) + count) > MOST_FIGURES:
            raise Refused(
                f"It brings its unit to {total} figures, and the most is {MOST_FIGURES}.",
                "Split the unit under two headings.",
            )
        else:
            section.figures += [found.figure] * count

    def _head(self, line: Line, following: Line | None) -> None:
        heading = headings.read_heading(line)
        if heading.count and not heading.marked and not _stands_under(following, line):
            self.sections[-1].calls.append((line, heading))
            self._rate(Rated(notes=heading.rated.notes, rest=heading.rated.rest))
        else:
            self.sections.append(Section(line, heading))
            self._rate(heading.rated)


def too_many() -> Refused:
    """Return the problem with a line that makes one unit too many."""
    return Refused(f"It makes more than {MOST_UNITS} units.", "Field fewer.")


def _is_ratings(line: Line) -> bool:
    words = headings.opening(line.text)
    if not words:
        return not line.text.startswith("(") or not ratings.rated(line.text).rest
    plain = not (line.level or line.text.endswith(":") or figures.is_person(words))
    return plain and ratings.is_rating(words)


def _is_figures(line: Line, following: Line | None = None) -> bool:
    """A line such as "Medic" is a figure, but "Scouts" or "Medic:" is a heading."""
    if len(line.text) > LONGEST_LINE or headings.without_each(line.text) != line.text:
        return False
    count, text = figures.counted_off(line.text)
    label, *gear = figures.WITH.split(text, maxsplit=1)
    armed = weapons.STATS_START.search(text) or (gear and "(" not in label)
    label = headings.opening(label) or label
    if armed and not (line.level and count is None):
        return True
    if headings.size_of(label) or line.text.endswith((":", "-")):
        return False
    if count is not None:
        unsure = line.text.startswith(f"{count} {text}") and not figures.is_person(label)
        return not unsure or label.lower().endswith("s") or bool(weapons.stock_weapon(label))
    bold = line.typed.strip().startswith(("**", "__"))
    if line.level or bold or ":" in text.partition("(")[0] or len(label.split()) > 4:
        return False
    return figures.is_one_person(label, sure=not _heads(line, following))


def _heads(line: Line, following: Line | None) -> bool:
    """Whether a line with no count stands where a heading might."""
    if following is None or line.bullet is not None:
        return False
    return not _is_figures(following) or bool(figures.counted_off(following.text)[0])


def _stands_under(line: Line | None, heading: Line) -> bool:
    """Whether a line belongs to the one above it, and is not the next item of the same list."""
    if line is None or len(line.text) > LONGEST_LINE:
        return False
    if line.bullet is not None and heading.bullet is not None:
        return line.bullet > heading.bullet
    return _is_figures(line) or bool(
        ratings.LABEL.match(line.text) or ratings.DICE.match(line.text)
    )
