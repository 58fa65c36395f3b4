"""The form on which a game from a real table is recorded. Every answer starts as the usual one."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war.campaigns.after_action import development
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS, OWN_TEAM
from campaign.systems.tomorrows_war.campaigns.packs import scenario_for
from campaign.systems.tomorrows_war.campaigns.roster import Platoon, Soldier
from campaign.systems.tomorrows_war.campaigns.state import Campaign
from campaign.systems.tomorrows_war.result import Deed, Fate, Loss, Result, Tally
from campaign.text import listed

T = TypeVar("T")

FATES: Mapping[Fate, str] = {
    "accompanied": "Serious, with friends",
    "evacuated": "Serious, evacuated",
    "straggler": "Serious, left alone",
    "light": "Lightly wounded",
    "dead": "Killed",
    "captured": "Captured",
}
_DEEDS: Mapping[Deed, tuple[str, str]] = {
    "hurt": ("hurt the enemy", "Which teams caused a casualty? Only they can develop."),
    "engaged": ("were attacked", "Which teams were fired on or charged? Only they can develop."),
    "abandoned": ("abandoned casualties", "Which teams abandoned anyone? They cannot develop."),
}
_ATTACHED: Mapping[Fate, str] = {"accompanied": "wounded", "dead": "killed", "captured": "captured"}
_VEHICLE_FATES = {
    "disabled": "Count the killed, abandoned and immobilized, and those with no main gun.",
    "destroyed": "Count those that burned, and any aircraft shot down.",
}
_RARE = (
    Option("vehicles", "Vehicles lost", "vehicles"),
    Option("attached", "Attached troops lost", "attached"),
    Option("points", "Points from cards", "points"),
)


class _Section:
    """The questions about one side. An answer given on an earlier try is the usual one now."""

    def __init__(self, form: Form, side: int, name: str, earlier: Mapping[str, str]) -> None:
        self._form, self._side, self._name, self._earlier = form, side, name, earlier

    def one(self, key: str, title: str, prompt: str, options: Sequence[Option[T]], usual: str) -> T:
        question = self._question(key, title, prompt, usual)
        if all(option.key != question.default for option in options):
            question = Question(question.key, question.title, question.prompt, usual, preset=True)
        return self._form.one(question, options)

    def several(
        self, key: str, title: str, prompt: str, options: Sequence[Option[T]], usual: Sequence[str]
    ) -> list[T]:
        question = self._question(key, title, prompt, "+".join(usual))
        kept = [o.key for o in options if o.key in (question.default or "").split("+")]
        default = "+".join(kept) or NONE
        return self._form.several(
            Question(question.key, question.title, question.prompt, default, True), options
        )

    def number(
        self, key: str, title: str, prompt: str, usual: int = 0, low: int = 0, high: int = 99
    ) -> int:
        offered = range(max(low, -3), min(high, max(low, -3) + 24) + 1)
        question = self._question(key, title, prompt, str(usual))
        return self._form.whole_number(question, offered, low, high)

    def _question(self, key: str, title: str, prompt: str, usual: str) -> Question:
        key = f"{key}-{self._side}"
        default = self._earlier.get(key, usual)
        if self._name:
            title = title if title[0].isupper() else f"{self._name} {title}"
            prompt = f"{self._name}: {prompt}"
        return Question(key, title[0].upper() + title[1:], prompt, default, preset=True)


def ask_result(form: Form, view: Campaign, earlier: Mapping[str, str]) -> Result:
    """Ask for all that the score and the after-action sequence need."""
    by_missions = scenario_for(view.pack, view.turn) is None
    tallies, civilians = [], 0
    for side, name in enumerate(view.names):
        # With one platoon, its buttons need not name it.
        label = name if len(view.platoons) > 1 or side == view.insurgent else ""
        section, tally = _Section(form, side, label, earlier), {}
        if not by_missions:
            points = section.number("score", "points", "Its scenario points?", low=-999, high=999)
            tally["other"] = {"the scenario's objectives": points}
        if side in view.platoons:
            tallies.append(
                Tally(**_ask_platoon(section, view, side, tally, by_missions=by_missions))
            )
        elif by_missions:
            civilians = section.number(
                "civilians", "Civilian casualties", "How many civilians were hit, by anyone?"
            )
            tallies.append(_ask_insurgency(section))
        else:
            tallies.append(Tally.model_validate(tally))
    return Result(
        sides=(tallies[0], tallies[1]),
        insurgent=view.insurgent,
        civilian_casualties=civilians,
        by_missions=by_missions,
    )


def in_words(view: Campaign, result: Result) -> Iterator[str]:
    """Yield what a result says of each platoon's casualties and teams."""
    for side, platoon in view.platoons.items():
        tally = result.sides[side]
        losses = (
            f"{label}: {listed(names)}."
            for fate, label in FATES.items()
            if (names := [loss.name for loss in tally.losses if loss.fate == fate])
        )
        yield f"{platoon.name}. {' '.join(losses) or 'No casualties.'}"
        if teams := development.eligible(platoon, tally):
            yield f"Rolling for development: {listed(team.name for team in teams)}."
        if barred := development.passed_over(platoon, tally):
            yield barred


def _ask_platoon(
    section: _Section, view: Campaign, side: int, tally: dict[str, Any], *, by_missions: bool
) -> dict[str, Any]:
    platoon, orders = view.platoons[side], view.current.orders[side]
    if by_missions:
        verdicts = [Option("yes", "Achieved", True), Option("no", "Failed", False)]
        tally["achieved"] = section.one(
            "mission", "mission", "Was the mission achieved?", verdicts, "yes"
        )
    options = [Option(team.id, team.name, team) for team in platoon.fireteams]
    teams = section.several("teams", "teams", "Which teams fought?", options, orders.teams)
    fighters = [soldier for team in teams for soldier in platoon.fit(team)]
    fighters += map(platoon.soldier, orders.attached)
    losses = _ask_losses(section, platoon, fighters)
    called_up = max(0, len(teams) - len(orders.teams)) * platoon.assets.get(OWN_TEAM, 0)
    usual = min(orders.momentum, orders.spent + called_up)
    prompt = "How much Momentum was spent, before the battle and in it?"
    spent = section.number("momentum", "momentum spent", prompt, usual, high=orders.momentum)
    tally |= {
        "teams": _ask_deeds(section, platoon, fighters, losses),
        "momentum_left": orders.momentum - spent,
    }
    tally["fighters"] = tuple(soldier.id for soldier in fighters)
    if by_missions and view.insurgent:
        tally["dispersed"] = section.number(
            "dispersed", "Mobs dispersed", "How many mobs were peacefully dispersed?"
        )
    rare = section.several(
        "also", "also", "Anything else?", _RARE if by_missions else (), _at_risk(orders.assets)
    )
    if "vehicles" in rare:
        kind = "vehicles" if view.insurgent else "armoured vehicles"
        for fate, meaning in _VEHICLE_FATES.items():
            prompt = f"How many of its {kind} were {fate}? {meaning}"
            tally[fate] = section.number(fate, f"{kind} {fate}", prompt)
    for fate, word in _ATTACHED.items() if "attached" in rare else ():
        lost = section.number(
            f"attached-{fate}", f"attached {word}", f"Attached troops and crew {word}?"
        )
        losses += [Loss(name="An attached soldier", fate=fate)] * lost
    if "points" in rare:
        tally["other"] = _ask_cards(section)
    return tally | {"losses": tuple(losses)}


def _at_risk(bought: Sequence[str]) -> list[str]:
    """Return the rare losses that a platoon's assets make likely."""
    assets = [ASSETS[asset] for asset in bought]
    vehicles = any(asset.units and not asset.heads for asset in assets)
    return ["vehicles"] * vehicles + ["attached"] * any(asset.units for asset in assets)


def _ask_losses(section: _Section, platoon: Platoon, fighters: Sequence[Soldier]) -> list[Loss]:
    options = [Option(s.id, s.name, s, platoon.team(s.team).name) for s in fighters]
    prompt = "Who was wounded, killed or captured?"
    fates = [Option(fate, label, fate) for fate, label in FATES.items()]
    return [
        Loss(
            soldier=soldier.id,
            name=soldier.name,
            officer=soldier.role == "platoon leader",
            fate=section.one(
                f"fate-{soldier.id}",
                soldier.name[0].upper() + soldier.name[1:],
                f"How did the battle end for {soldier.name}?",
                fates,
                "accompanied",
            ),
        )
        for soldier in section.several("casualties", "casualties", prompt, options, ())
    ]


def _ask_deeds(
    section: _Section, platoon: Platoon, fighters: Sequence[Soldier], losses: Sequence[Loss]
) -> dict[str, tuple[Deed, ...]]:
    teams = [team for team in platoon.teams if any(s.team == team.id for s in fighters)]
    options = [Option(team.id, team.name, team.id) for team in teams]
    usual = [team.id for team in teams if not team.headquarters]
    fates = {loss.soldier: loss.fate for loss in losses}
    # A straggler has been abandoned, unless no one in his team was left standing.
    deserters = {s.team for s in fighters if fates.get(s.id) == "straggler"}
    deserters &= {s.team for s in fighters if fates.get(s.id, "light") == "light"}
    done = {
        deed: section.several(
            deed, title, prompt, options, sorted(deserters) if deed == "abandoned" else usual
        )
        for deed, (title, prompt) in _DEEDS.items()
    }
    return {team.id: tuple(deed for deed in done if team.id in done[deed]) for team in teams}


def _ask_insurgency(section: _Section) -> Tally:
    return Tally(
        swayed=section.number("swayed", "Mobs converted", "How many mobs did it arm or steer?"),
        leaders_killed=section.number(
            "leaders", "Insurgent leaders killed", "How many of its leaders were killed?"
        ),
        other=_ask_cards(section),
    )


def _ask_cards(section: _Section) -> dict[str, int]:
    return {
        "cards": section.number(
            "cards", "card points", "How many points did it gain from Fog of War cards?", low=-99
        )
    }
