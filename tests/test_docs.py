"""The rules pages are those that the manuals make."""

from pathlib import Path

import pytest

from bot import docs

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize("file", docs.pages())
def test_a_rules_page_is_up_to_date(file, tmp_path):
    docs.write(tmp_path)

    made, kept = ((f / file).read_text(encoding="utf-8") for f in (tmp_path, ROOT / "docs"))
    assert kept == made, "Run `make docs`."


@pytest.mark.parametrize("file", [file for file in docs.pages() if file.endswith(".md")])
def test_a_rules_page_names_its_source(file):
    source = docs.pages()[file].removeprefix("<!-- Made from ").partition(". ")[0]

    assert (ROOT / source).is_file()
