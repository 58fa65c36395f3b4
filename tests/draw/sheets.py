"""Sheets to draw: each page of a campaign's log, and some that are far too full."""

import random
from dataclasses import replace
from itertools import accumulate

from campaign.referee.sheet import Band, Row, Series, Sheet

HEAD = (
    ("Campaign", "The Long Road to Kessel"),
    ("Setting", "A mining colony in revolt, three weeks after the relief convoy failed to arrive."),
    ("Turns", "8"),
    ("Turn", "3"),
    ("Force", "2nd Platoon, B Company"),
    ("Troop Quality", "D8"),
    ("Morale", "D10"),
    ("Confidence", "Confident"),
    ("Supply Quality", "Normal"),
    ("Internal assets", "Medic, Sniper team"),
    ("Available assets", "Light mortars, Gunship on call, Armoured carrier, Recon drone, Medevac"),
)
FOOT = (("Victory Points", "14"), ("Return to Duty Pool", "2"), ("Replacement Pool", "3"))
TEAM = (
    Row(("Team leader", "Cpl Reyes", "Recuperating", ""), "warning"),
    Row(("Gunner, SAW", "Pvt Okafor D6/D8", "", "")),
    Row(("Grenadier", "Pvt Nakamura", "", "")),
    Row(("Rifleman", "Pvt Lind", "", "Killed"), "lost"),
    Row(("Rifleman", "Pvt Abara", "Returned", ""), "good"),
)
NOTES = (("Advancements", "Firepower 1, Cowboys"), ("Fatigue", "Degraded Morale"))


def platoon():
    names = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf")
    rows = (TEAM[:4], TEAM[1:3] * 2, TEAM, TEAM[1:3] + TEAM[1:2])
    bands = tuple(
        Band(f"{n + 1} {name} · 1st Squad", rows[n % 4], NOTES[: (2, 0, 1)[n % 3]])
        for n, name in enumerate(names)
    )
    columns = ("Role", "Name", "Ret. to duty", "Replace?")
    return Sheet("Regular Platoon Log", "Rangers", 0, HEAD, (), columns, bands, FOOT)


def insurgency():
    rows = (
        Row(("Popular Support", "Political", "The towns feed and hide the fighters. " * 3)),
        Row(("Foreign Advisers", "Military", "One unit in each battle has a better leader.")),
    )
    columns = ("Advancement", "Type", "Description")
    return Sheet("Insurgency Log", "Free Kessel", 1, HEAD, (), columns, (Band("", rows),), FOOT[:1])


def history():
    points = (Row(("Held the Mill", "+5"), "good"), Row(("Two men captured", "-10"), "lost"))
    bands = (
        Band("Turn 3 · Mill Crossing", (Row(("The Rangers crossed the river under fire. " * 2,)),)),
        Band("Rangers", (*points, Row(("Hot Spot cleared", "3")))),
        Band("Turn 4 is still to be fought", tone="warning"),
    )
    return Sheet("History", columns=("Item", "Points"), bands=bands)


def record():
    rows = (Row(("1", "Joined 1 Alpha.")), Row(("12", "Wounded at Mill Crossing."), "warning"))
    return Sheet("Service record", "Cpl Reyes", 0, (), (), ("Turn", "Record"), (Band("", rows),))


def score(ours, theirs):
    chart = (Series("Rangers", 0, tuple(ours)), Series("Free Kessel", 1, tuple(theirs)))
    return Sheet("Score", "The Long Road to Kessel", chart=chart)


def long_score():
    chance = random.Random(3)
    return score(*(accumulate(chance.randint(-9, 12) for _ in range(60)) for _ in range(2)))


def company(rows=120):
    """The longest names, in any script."""
    names = ("W" * 32, "Sgt Ёлкина-Wolfeschlegelstein 🐺", "田中太郎" * 8, "🐺" * 32, "Pvt محمد")
    team = tuple(Row(("Gunner, SAW", name, "Recuperating", "Killed")) for name in names)
    bands = tuple(Band(f"{n} {names[n % 5]}", team, NOTES) for n in range(rows // 5))
    return replace(platoon(), subtitle=names[0], bands=bands)


def wordy():
    """Too much in every place."""
    word, prose = "W" * 150, "Far too many words. " * 20
    pairs = ((word, prose), (prose, word), ("", ""), ("Short", prose))
    rows = (Row((word, prose) * 4), Row(()), Row((prose,), "lost"), Row(("a", "b")))
    chart = (Series(word, 0, (-(10**6), 10**6)), Series(prose, 1, (10**6,)))
    bands = (Band(word, rows, pairs), Band("", (), pairs))
    return Sheet(word, prose, 1, pairs, chart, (word,) * 3, bands, pairs)
