"""Where everything in a scene goes on the map, worked out before any of it is drawn."""

from dataclasses import dataclass

from bot.draw.arrows import Track, arrow_label, tracks
from bot.draw.circles import Zone, blast_label, zones
from bot.draw.flames import Blaze, blazes
from bot.draw.labels import Label, Placed
from bot.draw.markers import Pin, marker_label, pins
from bot.draw.paint import covering
from bot.draw.placer import Placer
from bot.draw.scenery import Scenery, scenery
from bot.draw.tokens import Piece, passenger_label, pieces, status_label, strength_label
from bot.draw.viewport import Viewport
from bot.draw.wrecks import Hulk, hulks, wreck_label
from campaign.referee.scene import Scene


@dataclass(frozen=True)
class Layout:
    """A scene in pixels."""

    view: Viewport
    scenery: Scenery
    pieces: list[Piece]
    pins: list[Pin]
    tracks: list[Track]
    hulks: list[Hulk]
    zones: list[Zone]
    blazes: list[Blaze]
    labels: list[Placed]
    #: The labels for which there was no room.
    dropped: list[Label]


def lay_out(scene: Scene) -> Layout:
    """Place tokens, markers and arrows, and then the labels, the most needed first."""
    view = Viewport.of(scene)
    setting = scenery(scene.table, view)
    units = pieces(scene.tokens, view)
    places = pins(scene, units, view)
    arrows = tracks(scene.arrows, units, view)
    wrecks, circles = hulks(scene.wrecks, view), zones(scene.circles, view)
    fires = blazes(scene, view)

    placer = Placer(view.size)
    placer.forbid(each.box for each in units)
    placer.forbid(each.box for each in places)
    for piece in units:
        placer.reserve(piece.centre, piece.radius + 16)
    placer.discourage(setting.thin.tolist(), 0.05)
    placer.discourage((track.head.bounds for track in arrows), 0.6)
    placer.discourage((box for track in arrows for box in covering(track.line, 8)), 0.04)
    placer.discourage((hulk.box for hulk in wrecks), 0.2)
    placer.discourage((box for blaze in fires for box in blaze.boxes), 0.01)

    throng = [*(piece.centre for piece in units), *(hulk.centre for hulk in wrecks)]
    labels = [
        *(strength_label(piece) for piece in units if piece.token.pips),
        *filter(None, (marker_label(pin, throng) for pin in places)),
        *(status_label(piece) for piece in units if piece.token.status),
        *filter(None, map(passenger_label, units)),
        *(arrow_label(track) for track in arrows if track.arrow.label),
        *(blast_label(zone, view) for zone in circles if zone.circle.kind == "blast"),
        *filter(None, map(wreck_label, wrecks)),
        *setting.names,
    ]
    for label in labels:
        placer.place(label)
    return Layout(
        view, setting, units, places, arrows, wrecks, circles, fires, placer.placed, placer.dropped
    )
