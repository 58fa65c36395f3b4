"""Choosing who fights and what to buy, and sending them to the battle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Literal

from campaign.referee import step
from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.campaigns import attachments, issuing, tabletop, wording
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS, OWN_SQUAD, OWN_TEAM
from campaign.systems.tomorrows_war.campaigns.issuing import BattleGame
from campaign.systems.tomorrows_war.campaigns.roster import Platoon, Team
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Orders, Play, Step
from campaign.systems.tomorrows_war.campaigns.steps.asking import Ask
from campaign.systems.tomorrows_war.campaigns.steps.closing import close_the_turn
from campaign.systems.tomorrows_war.campaigns.steps.recording import AwaitTable
from campaign.systems.tomorrows_war.campaigns.troops import COMMANDS
from campaign.systems.tomorrows_war.result import Result, Tally
from campaign.text import counted, listed, strong

#: Two squads go out at no cost.
FREE_TEAMS = 4
#: The least rolls of a D6 for an officer or a medic, and for both.
_EITHER, _BOTH = 4, 6
_SPARED = ("no one", "a leader or the medic", "a leader and the medic")
#: The teams that a transport usually carries.
_A_LOAD = 2


@dataclass(frozen=True)
class Purchase:
    """Some of the platoon's own teams, or an asset."""

    cost: int
    about: str
    teams: tuple[str, ...] = ()
    assets: tuple[str, ...] = ()


class IssueOrders(Ask[Orders]):
    """Each platoon commits its teams and spends its Momentum, unseen by the other."""

    kind: Literal["issue-orders"] = "issue-orders"

    def sides(self, public: Campaign) -> Sequence[int]:
        return [side for side, platoon in public.platoons.items() if platoon.fireteams]

    def prompt(self, view: Campaign, side: int) -> str:
        orders = view.current.orders[side]
        points, roll = strong(counted(orders.momentum, "Momentum Point")), orders.command_roll
        advice = (
            f"You have {points} to buy more units and support, now or in the battle. "
            "Each that you keep is a Victory Point."
        )
        spared = _SPARED[(roll >= _EITHER) + (roll >= _BOTH)]
        staff = f"Headquarters can send {spared} (D6: {roll})."
        return "\n".join([*wording.task(view, side), advice, staff])

    def menu(self, form: Form, view: Campaign, side: int) -> Orders:
        platoon, given = view.platoons[side], view.current.orders[side]
        orders = given.model_copy(
            update={"teams": _ask_teams(form, platoon), "assets": [], "rides": {}, "spent": 0}
        )
        orders.attached = _ask_attachments(form, platoon, orders.command_roll)
        for number in count(1):
            nothing: Option[Purchase | None] = Option(NONE, "Nothing", None)
            title = "Buy" if number == 1 else f"Buy ({number})"
            question = Question(f"buy{number}", title, "What do you buy?", preset=True)
            bought = form.one(question, [nothing, *_for_sale(platoon, orders)])
            if bought is None:
                break
            orders.teams, orders.assets = (
                [*orders.teams, *bought.teams],
                [*orders.assets, *bought.assets],
            )
            orders.spent += bought.cost
        for transport in (asset for asset in orders.assets if ASSETS[asset].transport):
            _ask_riders(form, platoon, orders, transport)
        form.summary += wording.commitments(platoon, orders)
        if weary := [team.name for team in map(platoon.team, orders.teams) if team.fatigue]:
            form.say(
                f"{strong('Take care')}: fighting again will add to the fatigue of {listed(weary)}."
            )
        return orders

    def apply(self, play: Play, orders: Mapping[int, Orders]) -> None:
        operation = play.state.current
        operation.orders = (orders.get(0, operation.orders[0]), orders.get(1, operation.orders[1]))
        play.then(Launch())


class Launch(Step):
    """The battle is drawn up, or each side gets its sheet for the real table."""

    kind: Literal["launch"] = "launch"

    def run(self, play: Play) -> None:
        campaign = play.state
        campaign.current.stage, campaign.rewind = "fighting", None
        if unfit := [side for side, platoon in campaign.platoons.items() if not platoon.fireteams]:
            _walk_over(play, unfit)
            return
        game, rolls = issuing.issue(campaign, play.dice(), play.dice(1))
        if campaign.current.venue == "table":
            tabletop.prepare(play, game.state, rolls)
            play.then(AwaitTable())
            return
        for line in rolls:
            play.tell("outfit", line, to=1)
        text = f"The orders are in. The forces meet at {strong(game.title)}."
        play.tell("launch", text, brief="")
        play.then(Fight(game=game))


class Fight(step.Pause[Campaign]):
    """The campaign waits for its battle."""

    kind: Literal["fight"] = "fight"
    game: BattleGame

    def engagement(self) -> BattleGame:
        return self.game.model_copy(deep=True)

    def resume(self, play: Play, ended: Battle) -> None:
        if ended.debriefing is None:
            raise ValueError("the battle has no result")
        close_the_turn(play, ended.debriefing, ended.title, {})


def _ask_teams(form: Form, platoon: Platoon) -> list[str]:
    def readiness(team: Team) -> tuple[int, int, float]:
        fit = platoon.fit(team)
        away = len(platoon.members(team)) - len(fit)
        return len(team.fatigue), away, sum(soldier.battles for soldier in fit) / len(fit)

    teams, free = platoon.fireteams, min(FREE_TEAMS, len(platoon.fireteams))
    options = [Option(t.id, t.name, t.id, wording.condition(platoon, t)) for t in teams]
    freshest = "+".join(team.id for team in sorted(teams, key=readiness)[:free])
    question = Question("teams", "Teams", f"Which {free} teams fight?", freshest, preset=True)
    return form.several(question, options, free, free)


def _ask_attachments(form: Form, platoon: Platoon, roll: int) -> list[str]:
    teams = (team for team in platoon.teams if team.headquarters and platoon.can_fight(team))
    staff = [soldier for team in teams for soldier in platoon.fit(team)]
    leaders = [soldier for soldier in staff if soldier.role in COMMANDS]
    medics = [soldier for soldier in staff if soldier.role == "medic"]
    parties = [(leader, medic) for leader in leaders for medic in medics] if roll >= _BOTH else []
    singles = [(soldier,) for soldier in (*leaders, *medics)] if roll >= _EITHER else []
    options = [
        Option("-".join(s.id for s in party), listed(s.name for s in party), [s.id for s in party])
        for party in (*parties, *singles)
    ]
    question = Question("attach", "From HQ", "Who comes from headquarters?", preset=True)
    return form.one(question, [*options, Option(NONE, "No one", [])])


def _ask_riders(form: Form, platoon: Platoon, orders: Orders, transport: str) -> None:
    """Fill a transport, one party at a time. The usual load is the last two teams."""
    heads = {team: len(platoon.fit(platoon.team(team))) for team in reversed(orders.teams)}
    heads |= {asset: ASSETS[asset].heads for asset in orders.assets if ASSETS[asset].heads}
    seats, name = attachments.seats(platoon, transport), ASSETS[transport].units[0].name
    for number in count(1):
        options: list[Option[str | None]] = [
            Option(party, wording.party(platoon, party), party, counted(size, "figure"))
            for party, size in heads.items()
            if party not in orders.rides and size <= seats
        ]
        usual = options[0].key if options and number <= _A_LOAD else NONE
        prompt = f"Who starts aboard the {name}? It has {counted(seats, 'seat')} left."
        question = Question(f"{transport}{number}", f"In {name} ({number})", prompt, usual, True)
        rider = form.one(question, [*options, Option(NONE, "No one", None)])
        if rider is None:
            return
        orders.rides[rider] = transport
        seats -= heads[rider]


def _for_sale(platoon: Platoon, orders: Orders) -> Iterator[Option[Purchase | None]]:
    for key, name, purchase in _catalogue(platoon, orders):
        if purchase.cost <= orders.momentum_left:
            yield Option(
                key, name, purchase, f"{counted(purchase.cost, 'point')}: {purchase.about}"
            )


def _catalogue(platoon: Platoon, orders: Orders) -> Iterator[tuple[str, str, Purchase]]:
    prices, idle = platoon.assets, [t for t in platoon.fireteams if t.id not in orders.teams]
    for team in idle if OWN_TEAM in prices else ():
        about = f"your own fireteam, {wording.condition(platoon, team)}"
        yield team.id, team.name, Purchase(prices[OWN_TEAM], about, (team.id,))
    for squad in dict.fromkeys(team.squad for team in idle if team.squad and OWN_SQUAD in prices):
        teams = tuple(team.id for team in idle if team.squad == squad)
        if OWN_TEAM not in prices or prices[OWN_SQUAD] < prices[OWN_TEAM] * len(teams):
            about = listed(platoon.team(team).name for team in teams)
            yield f"squad-{teams[0]}", squad, Purchase(prices[OWN_SQUAD], about, teams)
    for asset, cost in prices.items():
        if asset not in (OWN_TEAM, OWN_SQUAD, *orders.assets):
            yield asset, ASSETS[asset].name, Purchase(cost, ASSETS[asset].about, assets=(asset,))


def _walk_over(play: Play, unfit: Sequence[int]) -> None:
    """Give the turn to a side whose enemy has no team fit to fight."""
    campaign = play.state
    play.tell("launch", f"{listed(campaign.names[side] for side in unfit)} can field no one.")
    tallies = [
        Tally(achieved=side not in unfit, momentum_left=orders.momentum * (side not in unfit))
        for side, orders in enumerate(campaign.current.orders)
    ]
    decree = "draw" if len(unfit) > 1 else 1 - unfit[0]
    result = {"sides": tallies, "insurgent": campaign.insurgent, "decree": decree}
    close_the_turn(play, Result.model_validate(result), "No contest", {})
