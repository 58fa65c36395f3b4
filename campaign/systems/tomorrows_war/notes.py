"""What the briefing tells both sides of a force's reinforcements and civilians."""

from collections.abc import Iterator

from campaign.systems.tomorrows_war.forces import Quirk
from campaign.systems.tomorrows_war.specs import SideSpec
from campaign.text import listed

_QUIRKS: dict[Quirk, str] = {
    "invulnerable": "cannot be hurt",
    "keeps-up": "will cost an escort no Firepower or speed",
    "runs-for-cover": "will run for cover if the escort is wiped out",
    "unaligned": "may be collected by either side",
}


def on_force(side: SideSpec) -> Iterator[str]:
    """Yield a line for each kind. Reinforcements that come on hidden stay a secret."""
    alike: dict[str, list[str]] = {}
    for unit in side.units:
        if unit.arrives_on and not unit.hidden:
            text = f"may arrive from turn {unit.due}, on a D6 of {unit.arrives_on} or more"
            alike.setdefault(text, []).append(unit.name)
        for figure in unit.figures:
            if traits := [text for trait, text in _QUIRKS.items() if trait in figure.traits]:
                alike.setdefault(listed(traits), []).append(figure.name)
    return (f"{listed(dict.fromkeys(who))} {text}." for text, who in alike.items())
