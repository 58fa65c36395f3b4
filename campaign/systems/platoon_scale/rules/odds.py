"""The exact chances of a shot, before any hero spends a point on it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from math import comb, prod

from campaign.referee.odds import Odds
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.orders import Shot
from campaign.systems.platoon_scale.rules import armor, saves, shooting
from campaign.systems.platoon_scale.rules.dice import D10, chance
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.text import counted

#: What a target has suffered: each figure's wounds; or a hull's damaging hits, breaches and loss.
State = tuple[int, ...]
Chances = dict[State, float]


def of_a_shot(unit: Unit, target: Unit, shot: Shot, plain: Hit) -> Odds:
    """Return the chance of each number of wounds or damaging hits, given a hit with no AP."""
    volley = sorted(
        shooting.attacks(unit, shot), key=lambda a: (target.armored or not a.blast, -a.ap)
    )
    start = (0, 0, 0) if target.armored else tuple(figure.hurt for figure in target.figures)
    states: Chances = {start: 1}
    for attack in volley:
        hit, lands = plain.model_copy(update={"ap": attack.ap}), chance(attack.need.total)
        struck = _after(states, target, hit, blast=bool(attack.blast))
        states = {
            s: lands * struck.get(s, 0) + (1 - lands) * states.get(s, 0) for s in struck | states
        }
    totals: dict[int, float] = defaultdict(float)
    for state, likelihood in states.items():
        totals[state[0] if target.armored else sum(state) - sum(start)] += likelihood
    working = [
        f"{a.name[0].upper()}{a.name[1:]} hits on {a.need.wanted}, AP {a.ap}."
        for a in dict.fromkeys(volley)
    ]
    if target.armored:
        lost = sum(likelihood for state, likelihood in states.items() if state[2])
        plate = armor.score(target, plain)
        working.append(
            f"D10 + AP must beat {plate.explained}. It is destroyed {lost:.1%} of the time."
        )
    else:
        need = saves.needed(target, target.figures[saves.victim(target, plain) or 0], plain)
        working.append(f"Saves before AP are on {need.wanted}. Hero points are left out.")
    noun = "damaging hits" if target.armored else "wounds"
    chances = [totals[count] for count in range(max(totals) + 1)]
    return Odds(noun, chances, counted(len(volley), "die", "dice"), working)


def _after(states: Chances, target: Unit, hit: Hit, *, blast: bool) -> Chances:
    found: Chances = defaultdict(float)
    outcomes = _on_a_hull if target.armored else _on_every_figure if blast else _on_a_figure
    for state, likelihood in states.items():
        for result, share in outcomes(state, target, hit):
            found[result] += likelihood * share
    return found


def _on_a_hull(state: State, target: Unit, hit: Hit) -> Iterator[tuple[State, float]]:
    count, breaches, lost = state
    need = armor.score(target, hit).total - 2 * breaches - hit.ap + 1
    for face in range(1, D10 + 1):
        done = "none" if lost else armor.damage(face, need)
        ends = lost or done in ("killed", "explodes")
        yield (count + (done != "none"), breaches + (done == "breached"), ends), 1 / D10


def _on_a_figure(state: State, target: Unit, hit: Hit) -> Iterator[tuple[State, float]]:
    place = next((n for n in saves.in_line(target) if state[n] < target.figures[n].wounds), None)
    if place is None:
        yield state, 1
        return
    saved = chance(saves.needed(target, target.figures[place], hit).total)
    yield state, saved
    yield (*state[:place], state[place] + 1, *state[place + 1 :]), 1 - saved


def _on_every_figure(state: State, target: Unit, hit: Hit) -> Iterator[tuple[State, float]]:
    """Which of some like figures are wounded makes no odds, so that is taken to be the first."""
    alike: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for place in saves.in_line(target):
        if state[place] < (figure := target.figures[place]).wounds:
            alike[figure.armor, figure.grade, figure.wounds, state[place]].append(place)
    outcomes = []
    for places in alike.values():
        saved, size = (
            chance(saves.needed(target, target.figures[places[0]], hit).total),
            len(places),
        )
        shares = (comb(size, n) * (1 - saved) ** n * saved ** (size - n) for n in range(size + 1))
        outcomes.append([(places[:n], share) for n, share in enumerate(shares)])
    for outcome in product(*outcomes):
        wounded = {place for places, _ in outcome for place in places}
        yield tuple(n + (p in wounded) for p, n in enumerate(state)), prod(s for _, s in outcome)
