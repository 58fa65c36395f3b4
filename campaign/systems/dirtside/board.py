"""A view of a battle, as a scene. Every token of a unit bears the unit's number."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.kit.battle import OVER, SET_UP
from campaign.kit.deploying import to_deploy
from campaign.referee import scene
from campaign.referee.scene import Banner, Hull, Scene, Token, Wreck
from campaign.systems.dirtside.battle import OPENING, Battle, Marker
from campaign.systems.dirtside.elements import Element, Stand, guide
from campaign.systems.dirtside.forces import CONFIDENCE, STEADY, Unit
from campaign.text import counted


def dressed(plain: Scene, view: Battle, lettered: bool = False) -> Scene:
    """Return the kit's scene with a token for each vehicle. A close-up has them `lettered`."""
    view = _as_suggested(view)
    tokens = [token for unit in view.on_table for token in _tokens(view, unit, lettered)]
    blips = (blip for blip in view.blips if not blip.unit and view.phase != OVER)
    tokens += [
        Token(f"{blip.letter}?", "Hidden marker", blip.side, blip.at, 1, hidden=True)
        for blip in blips
    ]
    # Wrecks are no obstacle, and would soon crowd out the living, so only the latest are drawn.
    lately = (view.turn, view.turn - 1) if view.phase == OPENING else (view.turn,)
    dead = ((u, e) for u in view.units for e in u.figures if e.fell in lately and not e.alive)
    manned = [disc.at for unit in view.on_table for disc in unit.footprints]
    empty = (work for work in view.works if not any(map(work.holds, manned)))
    return replace(
        plain,
        sides=tuple(_banner(view, side, banner) for side, banner in enumerate(plain.sides)),
        tokens=tuple(tokens),
        markers=(
            *plain.markers,
            *(scene.Marker("objective", m.at, _face(m), m.holder) for m in view.markers),
            *(scene.Marker("entry", work.at, "empty dugouts", label="D") for work in empty),
        ),
        wrecks=tuple(
            Wreck("", unit.side, e.position, e.radius, _hull(e), "wrecked")
            for unit, e in dead
            if e.design and e.position
        ),
    )


def _as_suggested(view: Battle) -> Battle:
    """Return the battle with the units that have yet to deploy in the places suggested."""
    for unit in view.units if view.phase == SET_UP else ():
        if unit.post and to_deploy(unit):
            view = view.with_unit(imagined := unit.imagined(unit.post))
            view.form_up(imagined)
    return view


def _banner(view: Battle, side: int, banner: Banner) -> Banner:
    held = sum(marker.holder == side for marker in view.markers)
    if view.phase == OVER:
        return Banner(banner.name, counted(view.sides[side].score, "point"))
    notes = [banner.note, counted(held, "marker") * bool(view.markers)]
    return Banner(banner.name, ", ".join(filter(None, notes)))


def _face(marker: Marker) -> str:
    return f"{marker.name} ({marker.value})" if marker.value else marker.name


def _tokens(view: Battle, unit: Unit, lettered: bool) -> Iterator[Token]:
    """The unit's own status goes beside its guide, and a vehicle's markers beside that."""
    stands = [stand for stand in unit.stands if stand.lead.position]
    for stand in stands:
        lead, teams = stand.lead, _teams(unit, stand)
        own = _tags(unit) if stand is guide(stands) else []
        dug_in = stand is guide(stands) and (view.dug_in(stand.at) or unit.digs_in)
        markers = " ".join(lead.markers)
        yield Token(
            label=lead.id if lettered and lead.design else unit.id,
            name=unit.name,
            side=unit.side,
            at=stand.at,
            radius=stand.radius,
            pips=tuple(team.pip for team in teams),
            status=(*filter(None, [markers]), *own, *["Dug in"] * dug_in),
            spent=unit.spent and view.phase != OVER,
            hidden=unit.hidden,
            hull=_hull(lead) if lead.design else None,
        )


def _tags(unit: Unit) -> list[str]:
    """A Steady unit acts as a Confident one does, so the board spares the room."""
    telling = (word for word in unit.status if word != CONFIDENCE[STEADY])
    return [*telling, *["Hidden"] * unit.hidden]


def _teams(unit: Unit, stand: Stand) -> list[Element]:
    return unit.aboard_of(stand.lead) if stand.lead.design else list(stand.elements)


def _hull(vehicle: Element) -> Hull:
    design = vehicle.design
    assert design is not None
    return Hull(design.drivetrain.outline, vehicle.facing, bool(design.weapons or design.ads))
