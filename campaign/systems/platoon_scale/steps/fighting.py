"""The Combat Phase, one pair of units at a time."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from pydantic import JsonValue

from campaign.kit import asking, placing
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.systems.platoon_scale.battle import COMBAT, Battle, Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.menus.moving import Choices
from campaign.systems.platoon_scale.orders import Action, MoveOrder
from campaign.systems.platoon_scale.rules import armor, combat, points
from campaign.systems.platoon_scale.rules.combat import Score
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.systems.platoon_scale.steps import harm, journey
from campaign.systems.platoon_scale.steps.asking import NO, Moment, Next, Stance, Step
from campaign.systems.platoon_scale.steps.morale import Suppression
from campaign.table import places
from campaign.text import counted, strong

_VERBS = {"melee": "fights", "ram": "rams", "run-down": "tries to run down", "assault": "attacks"}


def due(battle: Battle) -> tuple[int, list[tuple[Unit, Unit]]]:
    """Return the fights that may come next, and the side that chooses among them."""
    pairs = combat.pending(battle)
    for side in (battle.valorous_first, 1 - battle.valorous_first):
        if bold := [p for p in pairs if any(u.side == side and u.go.valorous == COMBAT for u in p)]:
            return side, bold
    return battle.first, pairs


class NextFight(asking.Moment[Battle, tuple[str, str]]):
    """A side chooses the fight that is resolved next."""

    kind: Literal["fights"] = "fights"
    subject = "the order of fights"

    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {}}

    def prompt(self, view: Battle, side: int) -> str:
        return "Choose the next fight. Each fight that a unit has had gives its next enemy a die."

    def menu(self, form: Form, view: Battle, side: int) -> tuple[str, str]:
        pairs = [pair if pair[0].side == side else pair[::-1] for pair in due(view)[1]]
        if view.force_stance(side, "fights") == "odds":
            pairs.sort(key=lambda pair: -combat.edge(*pair))
        options = [
            Option(f"{a.id}v{b.id}", f"{a.label} and {b.label}", (a.id, b.id)) for a, b in pairs
        ]
        chosen = form.one(Question("action", "Fight", "Which is next?", options[0].key), options)
        form.say(f"{form.answers[-1].label} fight next.")
        return chosen

    def apply(self, play: Play, orders: Mapping[int, tuple[str, str]]) -> None:
        battle = play.state
        own, enemy = map(battle.unit, orders[self.side])
        found = combat.matched(own, enemy)
        assert found is not None
        kind, attacker, defender = found
        text = f"{strong(attacker.label)} {_VERBS[kind]} {strong(defender.label)}."
        play.tell("fight", text, unit=attacker.id, target=defender.id)
        both = (attacker, defender)
        steps: list[Next] = [
            Reckless(side=unit.side, unit=unit.id)
            for unit in both
            if kind != "assault" and not (unit.armored or unit.broken) and unit.go.pledge is None
        ]
        steps.append(Fight(attacker=attacker.id, defender=defender.id))
        for hero, foe in (both, both[::-1]):
            if hero.go.valorous == COMBAT:
                steps.append(
                    OfferFollowUp(
                        unit=hero.id, foe=foe.id, friends=[u.id for u in battle.foes(foe)]
                    )
                )
        play.then(*steps)


class Reckless(Stance):
    """Before its first fight of a turn, a unit may trade its save for Fighting Skill."""

    kind: Literal["reckless"] = "reckless"
    subject, question = "Reckless Assault", "Is it reckless?"

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.unit).label} is about to fight. It can make a Reckless Assault."

    def apply(self, play: Play, orders: Mapping[int, JsonValue]) -> None:
        play.state.unit(self.unit).go.pledge = int(str(orders[self.side]))


class Fight(Step):
    """Two units fight, in the way that suits what they are."""

    kind: Literal["fight"] = "fight"
    attacker: str
    defender: str

    def run(self, play: Play) -> None:
        battle = play.state
        one, other = battle.unit(self.attacker), battle.unit(self.defender)
        if not other.armored:
            for unit in (one, other):
                unit.go.reckless = unit.go.pledge or 0
            scores = (
                combat.roll_score(play.dice(), one, other, one_die=one.armored),
                combat.roll_score(play.dice(), other, one, one_die=one.armored),
            )
            lines = [f"{battle.unit(score.unit).label}: {score.working}." for score in scores]
            play.tell("scores", "\n".join(lines), brief="", scores=[s.total for s in scores])
            _contest(play, scores, int(scores[1].total < scores[0].total), last=False)
        elif one.armored:
            self._ram(play, one, other)
        else:
            self._assault(play, one, other)

    def _ram(self, play: Play, one: Unit, other: Unit) -> None:
        """Both dice are rolled before either does its damage."""
        battle, results, tests = play.state, list[Next](), list[Next]()
        for rammer, rammed in ((one, other), (other, one)):
            flank = rammed is other and armor.on_flank(other, one.at, battle.house)
            hit = Hit(ap=combat.skill(rammer).total, flank=flank)
            die = armor.roll_against(play.dice(), rammed, hit, "Fight")
            results += [
                harm.PenetrationResult(unit=rammed.id, die=die),
                harm.NoDamage(unit=rammed.id),
            ]
            tests += [Suppression(unit=rammed.id)] * armor.must_test(rammed, [hit], battle.house)
        _note(one, other)
        play.then(*results, *tests)

    def _assault(self, play: Play, unit: Unit, vehicle: Unit) -> None:
        house = play.state.house
        flank = armor.on_flank(vehicle, unit.at, house)
        hits = [Hit(ap=armor.close_ap(figure), flank=flank) for figure in unit.living]
        tests = [unit, *[vehicle] * armor.must_test(vehicle, hits, house)]
        _note(unit, vehicle)
        play.then(*harm.strike(vehicle, hits, unit.id), *(Suppression(unit=u.id) for u in tests))


def _note(one: Unit, other: Unit) -> None:
    one.go.fought += (other.id,)
    other.go.fought += (one.id,)


def _contest(play: Play, scores: tuple[Score, Score], who: int, *, last: bool) -> None:
    unit = play.state.unit(scores[who].unit)
    play.then(CombatValor(side=unit.side, unit=unit.id, scores=scores, last=last))


class CombatValor(Moment[int]):
    """The two units may add Valor to their combat scores, by turns, until neither does."""

    kind: Literal["combat-valor"] = "combat-valor"
    subject = "Valor in a fight"
    #: The attacker's, and then the defender's.
    scores: tuple[Score, Score]
    #: The other unit has just had its chance.
    last: bool

    def prompt(self, view: Battle, side: int) -> str:
        unit, (own, enemy) = view.unit(self.unit), self._ours
        against = f"{own.total} against {enemy.total} for {view.unit(enemy.unit).label}"
        return f"{unit.label} scores {against}. It has {unit.valor} Valor."

    def menu(self, form: Form, view: Battle, side: int) -> int:
        unit, (own, enemy) = view.unit(self.unit), self._ours
        lead, hull = own.total - enemy.total, view.unit(enemy.unit).armored
        most = min(unit.valor, -lead) if hull else unit.valor
        options = [Option(NO, "Keep the Valor", 0, _margin(lead))]
        options += [
            Option(str(n), f"Spend {n} Valor", n, _margin(lead + n)) for n in range(1, most + 1)
        ]
        turns_it = min(1 - lead, most) if 0 < -lead <= most else 0
        usual = {"fights": turns_it, "any": turns_it or min(1, most)}.get(
            view.stance(unit, "valor")
        )
        return self.choose(form, view, "Spend Valor?", options, usual)

    def habits(self, view: Battle, order: int) -> Iterable[tuple[str, str, JsonValue]]:
        return [(self.unit, "valor", "fights" if order else "life")]

    def apply(self, play: Play, orders: Mapping[int, int]) -> None:
        unit, spent = play.state.unit(self.unit), orders[self.side]
        first, second = (s.raised(spent * (s.unit == unit.id)) for s in self.scores)
        if spent:
            points.spend(unit, "valor", spent)
            total = self._ours[0].total + spent
            play.tell("valor", f"{unit.label} spends {spent} Valor, for {strong(total)}.", brief="")
        if spent or not self.last:
            _contest(play, (first, second), int(first.unit == unit.id), last=True)
        else:
            _settle(play, first, second)

    @property
    def _ours(self) -> Sequence[Score]:
        return sorted(self.scores, key=lambda score: score.unit != self.unit)


def _margin(lead: int) -> str:
    return f"It {'wins' if lead > 0 else 'loses'} by {abs(lead)}" if lead else "A tie"


def _settle(play: Play, first: Score, second: Score) -> None:
    one, other, lead = (
        play.state.unit(first.unit),
        play.state.unit(second.unit),
        first.total - second.total,
    )
    if not (lead or one.armored):
        play.tell("tie", "A tie: both roll again.", brief="")
        play.then(Fight(attacker=one.id, defender=other.id))
        return
    _note(one, other)
    winner, loser = (one, other) if lead > 0 else (other, one)
    hits = 0 if loser.armored else abs(lead)
    text = f"{strong(winner.label)} wins: {strong(counted(hits, 'hit'))}."
    play.tell("result", text if hits else f"{other.label} gets out of the way.", hits=hits)
    tested = [u for u in (loser, winner) if armor.must_test(u, [], play.state.house)]
    play.then(
        *harm.strike(loser, [Hit()] * hits, winner.id), *(Suppression(unit=u.id) for u in tested)
    )


class OfferFollowUp(Step):
    """If a Valorous Combat has slain all its enemies, those who were in it may move on."""

    kind: Literal["offer-follow-up"] = "offer-follow-up"
    unit: str
    foe: str
    friends: list[str]

    def run(self, play: Play) -> None:
        battle, hero = play.state, play.state.able(self.unit)
        if hero and not battle.unit(self.foe).alive and not battle.foes(hero):
            hero.go.valorous = ""
            free = (u for u in map(battle.able, self.friends) if u and not u.broken)
            play.then(*(FollowUp(side=unit.side, unit=unit.id) for unit in free))


class FollowUp(Moment[MoveOrder | None]):
    """A unit may make a standard move, which can take it into another fight."""

    kind: Literal["follow-up"] = "follow-up"
    subject = "moving on after a Valorous Combat"

    shortcuts: ClassVar[Mapping[str, Draft]] = {
        "react": {},
        "activate": {},
        "pass": {"action": "stay"},
    }

    def prompt(self, view: Battle, side: int) -> str:
        return f"The enemy is slain, and {view.unit(self.unit).label} may make a standard move."

    def menu(self, form: Form, view: Battle, side: int) -> MoveOrder | None:
        unit = view.unit(self.unit)
        choices, form.focus = Choices(view, unit, standard=True), unit.id
        options: list[Option[Action | None]] = [Option("stay", "Stay put", None)]
        options += [o for o in choices.moving() if o.key in ("move", "charge")]
        charges = view.stance(unit, "follow-up") == "charge" and not choices.bar("charge")
        question = Question("action", "Action", "What does it do?", "charge" if charges else "stay")
        if (action := form.one(question, options)) is None:
            form.say(f"{unit.label} stays put.")
            return None
        move = choices.ask_way(form, action)
        goal = (
            view.unit(move.other).label
            if move.other
            else places.describe(view.table, move.path[-1])
        )
        form.say(f"{unit.label} goes on to {goal}.", *placing.trail(unit, move.path, planned=True))
        return move

    def habits(self, view: Battle, order: MoveOrder | None) -> Iterable[tuple[str, str, JsonValue]]:
        return [(self.unit, "follow-up", "charge" if order and order.other else "stay")]

    def apply(self, play: Play, orders: Mapping[int, MoveOrder | None]) -> None:
        if move := orders[self.side]:
            journey.set_out(play, play.state.unit(self.unit), move)
