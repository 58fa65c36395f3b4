"""The cards that are kept in the hand, in secret."""

from campaign.referee.event import Audience
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Award
from campaign.systems.tomorrows_war.fog.card import Card, Dealt, Effect, clear_force
from campaign.systems.tomorrows_war.procedures.abilities import SELFLESS_ACT


def _spoofed_net(dealt: Dealt) -> None:
    dealt.battle.sides[1 - dealt.side].jammed += 1


def _muddy_tracks(dealt: Dealt) -> None:
    unit = dealt.battle.unit(dealt.pick)
    unit.traits = tuple(trait for trait in unit.traits if trait != "stealthy")
    marks.remove(unit, "tactics-1")
    public = views.audience(dealt.battle, unit) == "all"
    hearers: tuple[Audience, ...] = ("all",) if public else (0, 1)
    for to in hearers:
        dealt.play.tell("card-effect", f"{unit.label} is no longer Stealthy.", to=to)


def _press(points: int, why: str) -> Effect:
    return lambda dealt: dealt.battle.awards.append(Award(side=dealt.side, points=points, why=why))


CARDS = (
    Card(
        "spoofed-net",
        "Spoofed Net",
        "The enemy loses a die from its next Initiative Check.",
        2,
        _spoofed_net,
        held="chosen",
        helps=lambda view, side: not view.keeps_initiative and view.turn < view.turns,
    ),
    Card(
        "masks-off",
        "Masks Off",
        "Ends Masks On.",
        2,
        lambda dealt: clear_force(dealt.battle, dealt.side, "masks-on"),
        held="chosen",
        helps=lambda view, side: "masks-on" in view.sides[side].marks,
    ),
    Card(
        "muddy-tracks",
        "Muddy Tracks",
        "A chosen enemy unit stops being Stealthy.",
        1,
        _muddy_tracks,
        picks="stealthy enemy",
        held="chosen",
    ),
    Card(
        SELFLESS_ACT,
        "Selfless Act",
        "Once, a volley that would fell several figures fells only one.",
        1,
        lambda dealt: None,
        held="moment",
    ),
    Card(
        "bad-press",
        "Bad Press",
        "Costs 3 Victory Points at the end.",
        1,
        _press(-3, "Bad Press"),
        bad=True,
        held="later",
    ),
    Card(
        "good-press",
        "Good Press",
        "Earns 3 Victory Points at the end.",
        1,
        _press(3, "Good Press"),
        held="later",
    ),
)
