"""Standing orders: what a unit does when its player is not asked, and is offered when they are."""

from typing import Literal

from campaign.model import Frozen
from campaign.table.grid import Point

YesNo = Literal["yes", "no"]
#: The perk with which the winner of a Reaction Test swaps a die between its two pools.
Trade = Literal["none", "get-some", "cover-fire"]


class Stance(Frozen):
    """One unit's standing orders: its own, then its force's, then these defaults."""

    react: Literal[
        "judgement", "at-will", "within", "only", "return", "evade", "hold", "ambush", "ask"
    ] = "judgement"
    #: The range for `within` and `ambush`, the unit or kind for `only`, and the place to evade to.
    inches: float = 8
    target: str = ""
    place: Point | None = None
    #: It will not fire unbidden if that would leave it fewer Firepower dice than this.
    reserve: int = 0
    mode: Literal["normal", "suppress"] = "normal"
    point: Literal["best", "first", "last"] = "best"
    answers: YesNo = "yes"
    hit: Literal["on", "halt"] = "on"
    watch: YesNo = "no"
    interrupts: YesNo = "yes"
    opportunity: YesNo = "no"
    spotted: YesNo = "yes"
    charged: Literal["judgement", "fire", "stand", "flee"] = "judgement"
    pinned: Literal["nearest", "rear"] = "nearest"
    medic: YesNo = "yes"
    walking: Literal["keep", "send-back"] = "keep"
    merge: YesNo = "no"
    #: Whether once-a-battle abilities and held cards are used at the first moment that they help.
    powers: Literal["use", "keep"] = "use"
    cards: Literal["use", "keep"] = "use"
    extra: Literal["fire", "defense", "morale", "keep"] = "fire"
    #: The fewest casualties that are worth a Selfless Act. With none, the card is kept.
    selfless: int = 2
    trade: Trade = "none"
    joins: YesNo = "yes"
    #: The Hot Spot that it picks on a 6. With none, the one nearest an objective.
    spot: int = 0
    arrival: Literal["hide", "merge", "charge"] = "hide"
    shield: Literal["unarmed", "armed"] = "unarmed"
    hatch: Literal["shut", "open"] = "shut"
    faces: Literal["threat", "travel"] = "threat"
    smoke: Literal["orders", "fired-on"] = "orders"
    #: What a vehicle does about a missile that it sees coming, besides swerving.
    missile: Literal["suppress", "swerve"] = "suppress"
    clings: YesNo = "yes"
    #: Whom a sniper or a marksman picks out.
    picks: Literal["leader", "gunner"] = "leader"
    saddle: Literal["stay", "dismount"] = "stay"
    bots: Literal["duty", "controlled"] = "duty"
    #: Whether it gives up its turn to shoot down shells and aircraft, and its shot at a VTOL.
    umbrella: Literal["idle", "vtols", "never"] = "idle"
    aircraft: YesNo = "yes"
    #: Whether a sniper team that keeps still hides again.
    rehides: YesNo = "yes"
    #: Whom a Spoofed card turns the enemy's fire on.
    spoofs: Literal["largest", "vehicle", "leader", "caller"] = "largest"


USUAL = Stance()
