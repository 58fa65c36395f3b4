"""Wounding and killing figures."""

from collections import Counter
from collections.abc import Sequence

from campaign.kit import placing
from campaign.kit.battle import SET_UP
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Casualty
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.ratings import KILL, WOUND, Marker
from campaign.systems.fast_and_dirty.rules import damage, morale
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import counted, listed, strong

#: A figure, and whether it takes a wound or a kill.
Blow = tuple[Figure, int]
_PLURALS = {"crewman": "crewmen"}


def mark(unit: Unit, marker: Marker = "under-fire") -> None:
    """Put a marker on a unit. Pinned is never replaced, and no vehicle is ever Pinned."""
    if unit.marker != "pinned":
        unit.marker = "under-fire" if unit.vehicle else marker


def hurt(
    play: Play[Battle], unit: Unit, figure: Figure, severity: int, attack: Attack | None = None
) -> None:
    """Wound or kill one figure. Without the rules for wounded, every wound is a kill."""
    battle = play.state
    if figure.dead:
        return
    figure.hurt = min(
        figure.wounds + 1, figure.hurt + (severity if battle.options.wounded else KILL)
    )
    figure.state, unit.bled = "", battle.turn
    if figure.hurt >= figure.wounds:
        points.FELLED(play, Casualty(battle, unit, figure, attack))


def inflict(play: Play[Battle], unit: Unit, blows: Sequence[Blow]) -> None:
    """Hurt some figures, and tell who they are."""
    for figure, severity in blows:
        hurt(play, unit, figure, severity)
    report(play, unit, [figure for figure, _ in blows])


def report(play: Play[Battle], unit: Unit, figures: Sequence[Figure]) -> None:
    """Tell what has become of some figures, and take their unit off if no one is left."""
    struck = [f for f in unit.figures if any(f is other for other in figures)]
    if not struck:
        return
    fates = {
        "killed": [f for f in struck if f.dead],
        "wounded": [f for f in struck if f.untreated],
        "down": [f for f in struck if f.state == "lying"],
        "hurt but fighting": [f for f in struck if f.fit],
    }
    said = listed(f"{named(unit, some)} {fate}" for fate, some in fates.items() if some)
    under_way = play.state.phase != SET_UP
    breaks = under_way and not unit.broken and morale.broken(play.state, unit)
    unit.broken |= breaks
    left = f"{len(unit.fit)} left" + f", and it is {strong('broken')}" * breaks
    left = left if unit.alive else strong("It is wiped out")
    text = f"{unit.label}: {strong(said)}. {left}."
    play.tell("losses", text, to=play.state.audience(unit), unit=unit.id)
    if not unit.alive and not unit.fate:
        placing.take_off(play.state, unit, "destroyed")


def named(unit: Unit, figures: Sequence[Figure]) -> str:
    """Return some of a unit's figures in words. The rank and file are counted."""
    names, alone = Counter(figure.name for figure in figures), len(unit.figures) == 1
    known = {f.name for f in figures if f.leader or f.character or f.personality or alone}
    return listed(
        name if name in known and count == 1 else counted(count, name, _PLURALS.get(name, ""))
        for name, count in names.items()
    )


def at_random(play: Play[Battle], unit: Unit, among: Sequence[Figure]) -> Figure:
    """Return the figure that a hit falls on. No die is rolled if it makes no difference."""
    among = damage.expendable(unit, among)
    sorts = {damage.sort_of(play.state, unit, figure) for figure in among}
    return among[play.dice().roll(len(among)) - 1] if len(sorts) > 1 else among[-1]


def by_choice(play: Play[Battle], unit: Unit, severities: Sequence[int]) -> list[Figure]:
    """Hurt as many figures as there are blows, in the order that their side has set."""
    struck = []
    for severity in severities:
        for figure in damage.next_to_fall(play.state, unit)[:1]:
            struck.append(figure)
            hurt(play, unit, figure, severity)
    return struck


def by_chance(play: Play[Battle], unit: Unit, wounds_on: int, kills_on: int, what: str) -> None:
    """Roll a die for each figure of a unit that is caught in something."""
    figures = [figure for figure in unit.figures if not (figure.dead or figure.behind)]
    faces = d6(play, len(figures))
    rolled = " ".join(strong(face) if face >= wounds_on else str(face) for face in faces)
    play.tell("hazard", f"{unit.label} {what}, and is hurt on {wounds_on}+: {rolled}.", brief="")
    hit = ((figure, face) for figure, face in zip(figures, faces, strict=True) if face >= wounds_on)
    inflict(play, unit, [(figure, KILL if face >= kills_on else WOUND) for figure, face in hit])
