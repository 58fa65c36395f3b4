import re
from pathlib import Path

from campaign.registry import SYSTEMS
from campaign.systems.tomorrows_war.scenario import STOCK_WEAPONS
from tests.referee.files import assert_plays_to_the_end

PAGE = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")


def test_the_example_in_the_manual_plays_to_the_end():
    (example,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    assert_plays_to_the_end(example.encode())


def test_the_manual_names_every_key_keyword_and_stock_weapon():
    root = SYSTEMS["tomorrows-war"].scenario.model_json_schema()
    words = {weapon.name for weapon in STOCK_WEAPONS}
    for model in (root, *root["$defs"].values()):
        for key, value in model["properties"].items():
            value = value.get("anyOf", [value.get("items", value)])[0]
            words |= {key, *(word for word in value.get("enum", ()) if isinstance(word, str))}
    named = {code.strip("[]").rpartition(".")[2] for code in re.findall(r"`([^`\n]+)`", PAGE)}
    assert words - named == set()
