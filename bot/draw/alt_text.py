"""The board in words, for a player who cannot see the picture."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import lru_cache

from bot.draw import wording
from bot.draw.viewport import Viewport
from bot.draw.whereabouts import LINED, on_fire, uppermost
from campaign.referee.scene import Arrow, Marker, Scene, Token
from campaign.table.grid import Point, reference
from campaign.table.terrain import Feature, Table
from campaign.text import inches, listed, tidy

#: The most that Discord takes as the description of a picture.
LIMIT = 1024

_VERBS = {"move": "Move", "fire": "Fire", "plan": "Planned move"}
_ON = ("hill", "road", "bridge", "cliff")

#: The uppermost feature at the points that have any.
Features = Mapping[Point, Feature]


class Detail(IntEnum):
    """How much is said. Each level adds to the one below it."""

    SQUARES = 0
    STRENGTH = 1
    TERRAIN = 2
    NAMES = 3
    ARROWS = 4


def alt_text(scene: Scene) -> str:
    """Describe a scene in as much detail as fits. The last thing to go is where each unit is."""
    view = Viewport.of(scene)
    tokens = [token for token in scene.tokens if view.shows(token.at)]
    points = [token.at for token in tokens] + [marker.at for marker in scene.markers]
    features = uppermost(scene.table, points)
    for detail in reversed(Detail):
        known = features if detail >= Detail.TERRAIN else {}
        text = " ".join(_sentences(scene, view, tokens, known, detail))
        if len(text) <= LIMIT:
            return text
    order = _first_to_go(tokens)

    def without(count: int) -> str:
        kept = [tokens[index] for index in sorted(order[count:])]
        ending = [f"{count} more not listed."] * (count > 0)
        return " ".join([*_sentences(scene, view, kept, {}, Detail.SQUARES), *ending])

    count = bisect_left(range(len(tokens)), True, key=lambda count: len(without(count)) <= LIMIT)
    return _brief(without(count), LIMIT)


def _first_to_go(tokens: list[Token]) -> list[int]:
    """Order units to be left out. The largest side loses its last, so that neither goes unnamed."""
    counts: Counter[int] = Counter()
    ranks = []
    for token in tokens:
        counts[token.side] += 1
        ranks.append((-counts[token.side], token.side))
    return sorted(range(len(tokens)), key=ranks.__getitem__)


def _sentences(
    scene: Scene, view: Viewport, tokens: list[Token], features: Features, detail: Detail
) -> Iterator[str]:
    for line in (scene.title, scene.caption):
        if text := _brief(line, 80):
            yield wording.sentence(text)
    if view != Viewport(0, 0, scene.table.width, scene.table.depth):
        corners = (view.west, view.north), (view.east - 1, view.south - 1)
        yield f"Close-up, {reference(corners[0])} to {reference(corners[1])}."
    for side in sorted({*range(len(scene.sides)), *(token.side for token in tokens)}):
        name = _side(scene, side)
        if side < len(scene.sides) and (note := _brief(scene.sides[side].note, 50)):
            name += f" ({note})"
        units = [
            _unit(token, scene.table, features, detail) for token in tokens if token.side == side
        ]
        yield wording.sentence(f"{name}: {'; '.join(units) or 'no units shown'}")
    markers = [marker for marker in scene.markers if view.shows(marker.at)]
    yield from _entries([marker for marker in markers if marker.kind == "entry"], scene)
    for marker in markers:
        if marker.kind == "crowd" or (marker.kind != "entry" and detail >= Detail.STRENGTH):
            yield _marker(marker, scene, features)
    if detail >= Detail.STRENGTH:
        yield from _damage(scene, view, detail)
    if detail >= Detail.ARROWS:
        yield from (_arrow(arrow, scene.table) for arrow in scene.arrows if arrow.points)


def _damage(scene: Scene, view: Viewport, detail: Detail) -> Iterator[str]:
    """Yield the wrecks, smoke, blasts and fires in view."""
    named = detail >= Detail.NAMES
    for wreck in scene.wrecks:
        if view.shows(wreck.at):
            owned = f"{_brief(wreck.name, 24) or 'vehicle'} ({_side(scene, wreck.side)})"
            name = owned if named else "vehicle"
            yield f"{wreck.state.capitalize()} {name} at {_place(wreck.at, scene.table, {})}."
    for circle in scene.circles:
        if view.shows_part(circle.at, circle.radius):
            name = f" ({_brief(circle.name, 24)})" if named and circle.name else ""
            place = _place(circle.at, scene.table, {})
            yield f"{circle.kind.capitalize()}{name} within {inches(circle.radius)} of {place}."
    if alight := on_fire(scene, view):
        yield wording.sentence(f"On fire: {listed(_brief(each.name, 24) for each in alight)}")


def _unit(token: Token, table: Table, features: Features, detail: Detail) -> str:
    name = f" {_brief(token.name, 24)}" if detail >= Detail.NAMES else ""
    facts = [f"{_brief(token.label, 8)}{name} at {_place(token.at, table, features)}"]
    if detail >= Detail.STRENGTH:
        facts += wording.vehicle(token)
        counts = ((token.pips.count(kind), word) for kind, word in wording.PIPS.items())
        facts += [f"{count} {word}" for count, word in counts if count]
        facts += [_brief(tag, 24) for tag in token.status[: None if detail >= Detail.NAMES else 1]]
        facts += wording.states(token)
    return ", ".join(facts)


def _marker(marker: Marker, scene: Scene, features: Features) -> str:
    text = wording.MARKERS[marker.kind].capitalize()
    if marker.label:
        text += f" {_brief(marker.label, 8)}"
    if marker.name:
        text += f" ({_brief(marker.name, 30)})"
    text += f" at {_place(marker.at, scene.table, features)}"
    return wording.sentence(", ".join(filter(None, [text, wording.holder(marker, scene)])))


def _entries(entries: list[Marker], scene: Scene) -> Iterator[str]:
    """Yield one sentence for all the entry points that have the same name and owner."""
    places: defaultdict[str, list[str]] = defaultdict(list)
    for entry in entries:
        name = _brief(entry.name, 30) or wording.MARKERS["entry"].capitalize()
        place = f"{_brief(entry.label, 8)} at {_place(entry.at, scene.table, {})}"
        places[f"{name} {wording.holder(entry, scene)}".strip()].append(place.strip())
    return (wording.sentence(f"{name}: {'; '.join(each)}") for name, each in places.items())


def _arrow(arrow: Arrow, table: Table) -> str:
    start, end = (_place(arrow.points[n], table, {}) for n in (0, -1))
    label = f": {_brief(arrow.label, 30)}" if arrow.label else ""
    return wording.sentence(f"{_VERBS[arrow.kind]} from {start} to {end}{label}")


def _place(point: Point, table: Table, features: Features) -> str:
    """Return a grid reference, and the uppermost feature there."""
    square = reference(
        (min(max(point[0], 0), table.width - 1), min(max(point[1], 0), table.depth - 1))
    )
    if not (feature := features.get(point)):
        return square
    word = "on" if feature.kind in _ON else "by" if feature.kind in LINED else "in"
    ruin = " (rubble)" if feature.kind == "rubble" else ""
    return f"{square} {word} {_brief(feature.name, 24)}{ruin}"


def _side(scene: Scene, side: int) -> str:
    return _brief(wording.side_name(scene, side), 40)


@lru_cache(maxsize=4096)
def _brief(text: str, limit: int) -> str:
    return wording.brief(tidy(text).replace(" · ", ", "), limit)
