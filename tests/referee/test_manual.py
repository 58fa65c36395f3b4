import re
from pathlib import Path

import pytest

from campaign.registry import SYSTEMS
from campaign.systems.tomorrows_war.scenario import STOCK_WEAPONS
from tests.referee.files import assert_plays_to_the_end


def page(name):
    return (Path(__file__).parents[2] / "docs" / f"{name}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["scenarios", "combined-arms"])
def test_the_example_in_the_manual_plays_to_the_end(name):
    (example,) = re.findall(r"```toml\n(.*?)```", page(name), re.DOTALL)
    assert_plays_to_the_end(example.encode())


def test_the_manual_names_every_key_keyword_and_stock_weapon():
    root = SYSTEMS["tomorrows-war"].scenario.model_json_schema()
    words = {weapon.name for weapon in STOCK_WEAPONS}
    for model in (root, *root["$defs"].values()):
        for key, value in model["properties"].items():
            value = value.get("anyOf", [value.get("items", value)])[0]
            words |= {key, *(word for word in value.get("enum", ()) if isinstance(word, str))}
    pages = "".join(map(page, ("scenarios", "combined-arms", "catalogue")))
    named = {code.strip("[]").rpartition(".")[2] for code in re.findall(r"`([^`\n]+)`", pages)}
    assert words - named == set()
