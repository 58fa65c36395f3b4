"""The changes that a player can make to a force, and what each of them asks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

from campaign import names
from campaign.referee.menu import NONE, Form, Option, Question, by_default, walk
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.campaigns import raising, wording
from campaign.systems.tomorrows_war.campaigns.after_action import development
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS
from campaign.systems.tomorrows_war.campaigns.roster import (
    LOST,
    MOST_IN_A_TEAM,
    MOST_TEAMS,
    Entry,
    Insurgency,
    Platoon,
    Post,
    Soldier,
    Status,
    Team,
)
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Play, Side
from campaign.systems.tomorrows_war.forces import Armour, Confidence, Supply
from campaign.text import listed, quoted

_LONGEST_NAME, _LONGEST_NOTE = 32, 100
_DICE = [Option(str(die), f"D{die}", die) for die in (6, 8, 10, 12)]


@dataclass(frozen=True)
class Change:
    """A side's force as an edit would leave it, and how to say what is different."""

    force: Platoon | Insurgency
    told: str


class Editor:
    """Asks for one field after another of something, each preset to what it is now."""

    def __init__(self, form: Form, thing: Any, *, names_only: bool) -> None:
        self._form, self._thing, self._names_only = form, thing, names_only
        self._changes: list[str] = []

    def name(self, taken: Sequence[str]) -> None:
        name = ask_name(self._form, self._thing.name, taken, preset=True)
        self._set("name", "name", name, name)

    def note(
        self, field: str, title: str, offered: Sequence[str] = (), longest: int = _LONGEST_NAME
    ) -> None:
        """Ask for some text that may be left empty."""
        now = getattr(self._thing, field)

        def read(text: str) -> Option[str]:
            if len(text) > longest or not names.fold(text):
                raise Refused(f"{quoted(text)} will not do.", f"Type up to {longest} letters.")
            return Option(text, text, text)

        options = [Option("same", now or "None", now), *([Option(NONE, "None", "")] if now else [])]
        options += [Option(text, text, text) for text in offered if text != now]
        question = Question(field, title, f"{title}?", preset=True)
        value = self._form.place(question, options, read, f"up to {longest} characters")
        self._set(field, title.lower(), value, value or "none")

    def one(self, field: str, title: str, options: Sequence[Option[Any]]) -> None:
        if not self._names_only:
            now = next(o.key for o in options if o.value == getattr(self._thing, field))
            value = self._form.one(Question(field, title, f"{title}?", now, preset=True), options)
            self._set(field, title, value, self._form.answers[-1].label)

    def marks(self, field: str, title: str, known: Sequence[str]) -> None:
        """Ask for one mark to add, and for any to take away."""
        if self._names_only:
            return
        now = getattr(self._thing, field)
        new = (mark for mark in known if field == "fatigue" or mark not in now)
        options = [Option(NONE, "None", []), *(_mark(mark, [mark]) for mark in new)]
        added = self._form.one(
            Question(f"add-{field}", f"Add {title}", "Which?", preset=True), options
        )
        question = Question(f"drop-{field}", f"Remove {title}", "Which?", preset=True)
        dropped = self._form.several(question, [_mark(mark, mark) for mark in dict.fromkeys(now)])
        value = [*(mark for mark in now if mark not in dropped), *added]
        self._set(field, field, value, wording.named(value) or "none")

    def told(self, subject: str) -> str:
        return f"{subject}: {'; '.join(self._changes)}." if self._changes else ""

    def _set(self, field: str, title: str, value: object, shown: str) -> None:
        if value != getattr(self._thing, field):
            setattr(self._thing, field, value)
            self._changes.append(f"{title} now {shown}")


def ask_name(form: Form, usual: str, taken: Sequence[str], *, preset: bool) -> str:
    """Ask for a name that can be typed, and that is no one else's."""

    def read(text: str) -> Option[str]:
        if len(text) > _LONGEST_NAME or not any(char.isalpha() for char in text):
            fix = f"Type up to {_LONGEST_NAME} characters, with a letter among them."
            raise Refused(f"{quoted(text)} will not do as a name.", fix)
        if names.fold(text) in map(names.fold, taken):
            raise Refused(f"{quoted(text)} is in use already.", "Choose another name.")
        return Option(text, text, text)

    question = Question("name", "Name", "What name?", usual, preset)
    return form.text(question, usual, _LONGEST_NAME, read)


def _mark(mark: str, value: Any) -> Option[Any]:
    return Option(mark, marks.MARKS[mark].name, value, marks.MARKS[mark].text)


def _words(kind: Any) -> list[Option[str]]:
    return [Option(word, word.capitalize(), word) for word in get_args(kind)]


def _ask_team(form: Form, platoon: Platoon, teams: Sequence[Team]) -> Team:
    options = [Option(t.id, t.name, t, wording.condition(platoon, t)) for t in teams]
    if not options:
        raise Refused("Every team is full.", "Add a team first.")
    return form.one(Question("team", "Team", "Which team?"), options)


def _ask_soldier(form: Form, platoon: Platoon) -> Soldier:
    serving = [s for team in platoon.teams for s in platoon.members(team)]
    options = [
        Option(s.id, s.name, s, f"{platoon.team(s.team).name}: {wording.role(s)}") for s in serving
    ]
    return form.one(Question("soldier", "Soldier", "Who?"), options)


def _with_room(platoon: Platoon) -> list[Team]:
    return [team for team in platoon.teams if len(platoon.members(team)) < MOST_IN_A_TEAM]


def _soldier(form: Form, view: Campaign, platoon: Platoon) -> str:
    soldier = _ask_soldier(form, platoon)
    name, status, edit = (
        soldier.name,
        soldier.status,
        Editor(form, soldier, names_only=is_away(view)),
    )
    edit.name([other.name for other in platoon.soldiers if other is not soldier])
    teams = (t for t in platoon.teams if t.id == soldier.team or t in _with_room(platoon))
    edit.one("team", "Team", [Option(team.id, team.name, team.id) for team in teams])
    edit.one("post", "Role", _words(Post))
    edit.note("weapon", "Weapon", [weapon.name for weapon in STOCK_WEAPONS])
    edit.one("quality", "Troop Quality", _DICE)
    edit.one("morale", "Morale", _DICE)
    edit.one("rating", "Leadership", [Option(f"is{n}", f"{n:+d}", n) for n in range(-3, 4)])
    edit.one("status", "Status", _words(Status))
    edit.one("point_man", "Point man", [Option("yes", "Yes", True), Option("no", "No", False)])
    if soldier.status != status:
        soldier.since = view.turn - 1
        soldier.record.append(
            Entry(turn=soldier.since, text=f"Listed as {soldier.status}, by an edit.")
        )
    return edit.told(name)


def _add_soldier(form: Form, view: Campaign, platoon: Platoon) -> str:
    team = _ask_team(form, platoon, _with_room(platoon))
    post = form.one(Question("post", "Role", "What role?", "rifleman", preset=True), _words(Post))
    taken = [soldier.name for soldier in platoon.soldiers]
    name = ask_name(form, raising.fresh_name(platoon, post), taken, preset=True)  # type: ignore[arg-type]
    raising.enrol(platoon, team, name, post, view.turn - 1)  # type: ignore[arg-type]
    return f"{name} joins {team.name}."


def _remove_soldier(form: Form, view: Campaign, platoon: Platoon) -> str:
    soldier = _ask_soldier(form, platoon)
    if soldier.status in LOST:
        soldier.replaced = True
        return f"The place of {soldier.name} will not be filled."
    platoon.soldiers.remove(soldier)
    return f"{soldier.name} is struck off the roster."


def _team(form: Form, view: Campaign, platoon: Platoon) -> str:
    team = _ask_team(form, platoon, platoon.teams)
    name, edit = team.name, Editor(form, team, names_only=is_away(view))
    edit.name([other.name for other in platoon.teams if other is not team])
    edit.note("squad", "Squad", list(dict.fromkeys(t.squad for t in platoon.teams if t.squad)))
    edit.note("player", "Player")
    edit.marks("developments", "a development", list(marks.DEVELOPMENTS))
    edit.marks("fatigue", "fatigue", list(marks.FATIGUE))
    if development.POINT_MAN in team.developments and not any(
        s.point_man for s in platoon.members(team)
    ):
        development.appoint_point_man(platoon, team)
    return edit.told(name)


def _add_team(form: Form, view: Campaign, platoon: Platoon) -> str:
    if len(platoon.teams) >= MOST_TEAMS:
        raise Refused(f"A platoon has at most {MOST_TEAMS} teams.", "Remove one first.")
    taken = [team.name for team in platoon.teams]
    usual = next(name for n in range(1, 99) if (name := f"Team {n}") not in taken)
    team = Team(id=platoon.new_id(), name=ask_name(form, usual, taken, preset=True))
    platoon.teams.append(team)
    for post, weapon in raising.FIRETEAM:
        name = raising.fresh_name(platoon, post)
        raising.enrol(platoon, team, name, post, view.turn - 1).weapon = weapon
    return f"{team.name} is formed, of {listed(s.name for s in platoon.members(team))}."


def _remove_team(form: Form, view: Campaign, platoon: Platoon) -> str:
    team = _ask_team(form, platoon, platoon.teams)
    if not any(other is not team and not other.headquarters for other in platoon.teams):
        raise Refused("A platoon needs at least one fireteam.", "Add another first.")
    for soldier in platoon.members(team):
        soldier.replaced = soldier.status in LOST
    platoon.soldiers = [s for s in platoon.soldiers if s.team != team.id or s.replaced]
    platoon.teams.remove(team)
    return f"{team.name} is disbanded."


def _asset(form: Form, view: Campaign, platoon: Platoon) -> str:
    options = [
        Option(
            a.id,
            a.name,
            a,
            f"Costs {platoon.assets[a.id]}" if a.id in platoon.assets else "Not available",
        )
        for a in ASSETS.values()
    ]
    asset = form.one(Question("asset", "Asset", "Which asset?"), options)
    prices: list[Option[int | None]] = [Option(NONE, "Not available", None)]
    prices += [Option(str(n), str(n), n) for n in range(13)]
    price = form.one(Question("cost", "Cost", "What does it cost?", str(asset.cost)), prices)
    platoon.assets.pop(asset.id, None)
    platoon.assets |= {} if price is None else {asset.id: price}
    platoon.assets = {key: platoon.assets[key] for key in ASSETS if key in platoon.assets}
    return f"{asset.name} {'is not available' if price is None else f'costs {price}'}."


def _force(form: Form, view: Campaign, force: Platoon | Insurgency) -> str:
    name, edit, was = force.name, Editor(form, force, names_only=is_away(view)), force.model_copy()
    edit.name([other for other in view.names if other != name])
    edit.one("quality", "Troop Quality", _DICE)
    edit.one("morale", "Morale", _DICE)
    edit.one("confidence", "Confidence", _words(Confidence))
    edit.one("supply", "Supply Quality", _words(Supply))
    edit.one("armour", "Armour", _words(Armour))
    edit.one("tech", "Tech Level", [Option(str(n), str(n), n) for n in (1, 2, 3)])
    edit.note("internal", "Internal assets", longest=_LONGEST_NOTE)
    if isinstance(force, Insurgency):
        edit.one("level", "Insurgency Level", [Option(str(n), str(n), n) for n in range(1, 7)])
        edit.marks("improvements", "an improvement", list(marks.IMPROVEMENTS))
        return edit.told(name)
    edit.one("interpreter", "Interpreter", [Option("yes", "Yes", True), Option("no", "No", False)])
    for soldier in force.soldiers:  # Those with dice of their own keep them.
        soldier.quality = force.quality if soldier.quality == was.quality else soldier.quality
        soldier.morale = force.morale if soldier.morale == was.morale else soldier.morale
    return edit.told(name)


_Asker = Callable[[Form, Campaign, Any], str]
#: Each with whether it needs a platoon, and whether it can be made while the troops are away.
_CHANGES: Sequence[tuple[Option[_Asker], bool, bool]] = (
    (
        Option("soldier", "A soldier", _soldier, "Name, team, role, weapon, dice or status"),
        True,
        True,
    ),
    (Option("team", "A team", _team, "Name, squad, player, developments or fatigue"), True, True),
    (Option("force", "The force", _force, "Its name and ratings"), False, True),
    (Option("assets", "Available assets", _asset, "What there is, and its cost"), True, False),
    (Option("add-soldier", "Add a soldier", _add_soldier), True, False),
    (Option("remove-soldier", "Remove a soldier", _remove_soldier), True, False),
    (Option("add-team", "Add a team", _add_team), True, False),
    (Option("remove-team", "Remove a team", _remove_team), True, False),
)
WHAT = Question("what", "Edit", "What is to be changed?")


def is_away(view: Campaign) -> bool:
    """Return whether the troops have been committed, so that only names can be changed."""
    return view.operation is not None and view.operation.stage != "planning"


def options(view: Campaign, side: int) -> list[Option[Callable[[Form], Change]]]:
    """Return the changes that can be made to a side's force just now."""

    def asker(ask: _Asker) -> Callable[[Form], Change]:
        def change(form: Form) -> Change:
            force = view.forces[side].model_copy(deep=True)
            return Change(force, ask(form, view, force))

        return change

    later = Refused("The troops are away at the battle.", "Change that once its result is in.")
    return [
        Option(
            o.key,
            o.label,
            asker(o.value),
            o.note,
            barred=None if any_time or not is_away(view) else later,
        )
        for o, needs_platoon, any_time in _CHANGES
        if side in view.platoons or not needs_platoon
    ]


def make(campaign: Campaign, side: Side, change: Change, answers: dict[str, str]) -> None:
    """Put a changed force in place, and remember how in case the last result is corrected."""
    campaign.forces = (
        (change.force, campaign.forces[1]) if side == 0 else (campaign.forces[0], change.force)
    )
    if campaign.rewind:
        campaign.rewind.edits.append((side, answers))


def replay(play: Play, edits: Sequence[tuple[Side, dict[str, str]]]) -> None:
    """Make again the edits that followed a result which has now been corrected."""
    campaign = play.state
    for side, answers in edits:
        choices = options(campaign, side)
        try:
            page = walk(lambda form: form.one(WHAT, choices)(form), answers, choose=by_default)  # noqa: B023
        except Refused as refusal:
            play.tell("edit", f"An edit since then no longer fits, and is dropped: {refusal.cause}")
        else:
            make(campaign, side, page.order, answers) if page.order else None
