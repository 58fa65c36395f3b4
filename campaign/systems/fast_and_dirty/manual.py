"""The manual, whose entries for traits begin with the traits' own words."""

from functools import cache
from importlib import resources

from campaign.referee.manual import Definition, Manual, read_page
from campaign.systems.fast_and_dirty.assembly import RULES


@cache
def read(title: str, files: tuple[str, ...]) -> Manual:
    """Return the manual in some files. A trait is `defined` as "troops Brave" or "vehicle ECM"."""
    package = __name__.rpartition(".")[0]
    names = [rule.name for rule in RULES.rules if rule.holder]
    known = {
        f"{rule.holder} {rule.name}": Definition(
            rule.name + " (vehicle)" * (rule.holder == "vehicle" and names.count(rule.name) > 1),
            rule.text,
        )
        for rule in RULES.rules
        if rule.holder
    }
    folder, where = resources.files(package), package.replace(".", "/")
    pages = (
        read_page((folder / file).read_text(encoding="utf-8"), f"{where}/{file}", known)
        for file in files
    )
    return Manual(title, tuple(pages))
