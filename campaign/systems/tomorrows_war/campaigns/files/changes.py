"""The sentence that tells the log what an imported roster changed."""

from collections.abc import Sequence

from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.campaigns.roster import LOST, Platoon, Soldier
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
    counts = (
        (len(new.keys() - old.keys()), "soldier", "joined"),
        (len(left), "soldier", "left"),
        (
            sum(old[key] != new[key] for key in (old.keys() & new.keys()) - left),
            "soldier",
            "changed",
        ),
        (len(has.keys() - had.keys()), "team", "formed"),
        (len(had.keys() - has.keys()), "team", "disbanded"),
        (sum(had[key] != has[key] for key in had.keys() & has.keys()), "team", "changed"),
    )
    return [f"{counted(number, noun)} {verb}" for number, noun, verb in counts if number]


def _some(items: Sequence[str], most: int) -> str:
    distinct = list(dict.fromkeys(items))
    more = [f"{len(distinct) - most} more"] if len(distinct) > most else []
    return listed([*distinct[:most], *more])
