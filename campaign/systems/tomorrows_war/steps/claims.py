"""The end of a battle, and the rules that its players score by hand.

The side at the table claims first. The other answers and claims in one visit, and the first is
called back only if there is then something to agree to.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from campaign.kit import aims
from campaign.model import Frozen
from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war.battle import Award, Battle, Play, Step
from campaign.systems.tomorrows_war.objectives import Claim
from campaign.systems.tomorrows_war.procedures import scoring
from campaign.systems.tomorrows_war.rules import victory
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.text import listed, strong


class Claimed(Frozen):
    """That a rule applies to a side so many times."""

    objective: int
    side: int
    times: int = 1

    def rule(self, battle: Battle) -> Claim:
        goal = battle.objectives[self.objective]
        if not isinstance(goal, Claim):
            raise ValueError(f"objective {self.objective} is not scored by hand")
        return goal

    def told(self, battle: Battle) -> str:
        rule = self.rule(battle)
        return f"{rule.name} ({aims.reward(rule, self.times)} to {battle.sides[self.side].name})"

    def option(self, battle: Battle) -> Option["Claimed"]:
        rule = self.rule(battle)
        return Option(f"c{self.objective + 1}", rule.name, self, self.told(battle))


def end_battle(play: Play) -> None:
    """End the battle, once any claims have been heard."""
    battle = play.state
    claimants = [side for side in (battle.active, 1 - battle.active) if _open_to(battle, side)]
    if not claimants or victory.clincher(battle, "at-once"):
        scoring.finish(play)
        return
    scoring.close(play)
    play.tell("claims", "The fighting is over. The rules scored by hand are still to be settled.")
    play.then(*(MakeClaims(side=side) for side in claimants), Conclude())


class MakeClaims(Ask[Sequence[Claimed]]):
    """A side says which of the rules scored by hand are in its favour."""

    kind: Literal["make-claims"] = "make-claims"
    side: int

    shortcuts = {"pass": {"claims": NONE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [self.side]

    def prompt(self, view: Battle, side: int) -> str:
        intro = "Claim what you have earned. It counts only if the other side agrees."
        return "\n".join([intro, *_rules(view, _open_to(view, side))])

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Claimed]:
        options = [claim.option(view) for claim in _open_to(view, side)]
        claims = []
        for claim in form.several(Question("claims", "Claims", "Which do you claim?"), options):
            rule, times = claim.rule(view), 1
            if rule.times > 1:
                with form.group(claim.option(view).key, rule.name):
                    question = Question("times", "Times", "How many times?")
                    times = form.whole_number(
                        question, range(1, rule.times + 1)[:10], 1, rule.times
                    )
            claims.append(claim.model_copy(update={"times": times}))
        form.say(f"You claim {listed(claim.told(view) for claim in claims) or 'nothing'}.")
        return claims

    def apply(self, play: Play, orders: Mapping[int, Sequence[Claimed]]) -> None:
        battle, claims = play.state, tuple(orders[self.side])
        what = listed(claim.told(battle) for claim in claims) or "nothing"
        play.tell("claim", f"{battle.sides[self.side].name} claims {what}.")
        if claims:
            play.then(AgreeClaims(side=1 - self.side, claims=claims))


class AgreeClaims(Ask[Sequence[Claimed]]):
    """A side says which of the other's claims stand. If it is absent, none does."""

    kind: Literal["agree-claims"] = "agree-claims"
    side: int
    claims: tuple[Claimed, ...]

    shortcuts = {"pass": {"action": NONE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [self.side]

    def prompt(self, view: Battle, side: int) -> str:
        what = listed(claim.told(view) for claim in self.claims)
        return "\n".join(
            [f"{view.sides[1 - side].name} claims {what}.", *_rules(view, self.claims)]
        )

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Claimed]:
        answers = [Option(NONE, "Agree to none", False), Option("all", "Agree to all", True)]
        some: list[Option[bool | None]] = [Option("some", "Agree to some", None)]
        question = Question("action", "Answer", "Do you agree?")
        whole = form.one(question, [*answers, *some * (len(self.claims) > 1)])
        agreed: Sequence[Claimed] = self.claims if whole else ()
        if whole is None:
            options = [claim.option(view) for claim in self.claims]
            agreed = form.several(Question("claims", "Agreed", "Which do you agree to?"), options)
        form.say(f"You agree to {listed(claim.told(view) for claim in agreed) or 'nothing'}.")
        return agreed

    def apply(self, play: Play, orders: Mapping[int, Sequence[Claimed]]) -> None:
        battle = play.state
        for claim in self.claims:
            rule, agreed = claim.rule(battle), claim in orders[self.side]
            answer = "agrees to" if agreed else "does not agree to"
            play.tell("claim", f"{battle.sides[self.side].name} {answer} {rule.name}.")
            if agreed:
                points, why = rule.points * claim.times, f"{rule.name}, as agreed"
                scoring.award(
                    play, [Award(side=claim.side, points=points, why=why, wins=rule.wins)]
                )


class Conclude(Step):
    """The result is final."""

    kind: Literal["conclude"] = "conclude"

    def run(self, play: Play) -> None:
        scoring.finish(play)


def _open_to(battle: Battle, claimant: int) -> list[Claimed]:
    """Return what a side may claim: its own rewards, and the enemy's penalties."""
    return [
        Claimed(objective=number, side=side)
        for number, goal, side in victory.pursuits(battle)
        if isinstance(goal, Claim) and (goal.points or goal.wins)
        if claimant == (1 - side if goal.points < 0 else side)
    ]


def _rules(battle: Battle, claims: Sequence[Claimed]) -> list[str]:
    rules = (claim.rule(battle) for claim in claims)
    return [f"{strong(rule.name)}: {rule.rule}" for rule in rules]
