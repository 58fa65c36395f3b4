"""The sentence that tells the log what an imported roster changed."""

from collections.abc import Sequence

from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.campaigns.roster import LOST, Platoon, Soldier, Team
from campaign.text import counted, listed, quoted

#: The log has room for this much, and for a few words round it.
LONGEST = 500


def summary(
    before: Platoon, after: Platoon, still_lost: Sequence[Soldier], ignored: Sequence[str]
) -> str:
    """Return what changed, and what was not taken as its writer may have expected."""
    old = {soldier.id: soldier for soldier in before.soldiers}
    revived = [
        s.name
        for s in after.soldiers
        if s.id in old and old[s.id].status in LOST and s.status not in LOST
    ]
    familiar = {"", *(w.name for w in STOCK_WEAPONS), *(s.weapon for s in before.soldiers)}
    strange = [quoted(s.weapon, 20) for s in after.soldiers if s.weapon not in familiar]
    caveats = {
        "ignored {}": ignored,
        "brought back {}": revived,
        "did not bring back {} (no Status given)": [soldier.name for soldier in still_lost],
        "counted {} as Light support": strange,
    }
    changes = listed(_changes(before, after)) or "nothing changed"
    for most in (6, 3, 1):
        told = [words.format(_some(items, most)) for words, items in caveats.items() if items]
        sentence = f"Imported a roster: {'; '.join([changes, *told])}."
        if len(sentence) <= LONGEST:
            break
    return sentence


def _changes(before: Platoon, after: Platoon) -> list[str]:
    old, new = ({s.id: s for s in platoon.soldiers} for platoon in (before, after))
    had, has = ({team.id: team for team in platoon.teams} for platoon in (before, after))
    left = {key for key, s in old.items() if not s.replaced and new.get(key, s).replaced}
    left |= old.keys() - new.keys()
    stayed = (old.keys() & new.keys()) - left
    groups: Sequence[tuple[Sequence[Soldier | Team], str, str]] = (
        ([s for s in after.soldiers if s.id not in old], "soldier", "joined"),
        ([s for s in before.soldiers if s.id in left], "soldier", "left"),
        ([s for s in after.soldiers if s.id in stayed and s != old[s.id]], "soldier", "changed"),
        ([t for t in after.teams if t.id not in had], "team", "formed"),
        ([t for t in before.teams if t.id not in has], "team", "disbanded"),
        ([t for t in after.teams if t != had.get(t.id, t)], "team", "changed"),
    )
    return [
        f"{counted(len(some), noun) if some[1:] else some[0].name} {verb}"
        for some, noun, verb in groups
        if some
    ]


def _some(items: Sequence[str], most: int) -> str:
    distinct = list(dict.fromkeys(items))
    more = [f"{len(distinct) - most} more"] if len(distinct) > most else []
    return listed([*distinct[:most], *more])
