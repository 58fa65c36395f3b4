"""The generated pages are those that the source makes, and the rest point at what exists."""

import re
from pathlib import Path

import pytest

from bot import docs
from bot.docs.entries import shell_commands, slash_commands

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", read(page), flags=re.DOTALL)


def links(page):
    found = re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page))
    return [link for link in found if "://" not in link]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    docs.write(folder)
    return {file.name: read(file) for file in folder.iterdir()}


def test_every_generated_page_is_up_to_date(made):
    kept = {file.name: read(file) for file in (ROOT / "docs").iterdir() if file.name in made}

    assert "commands.md" in made
    assert [name for name in made if kept.get(name) != made[name]] == [], "Run `make docs`."


def test_every_generated_page_names_its_source(made):
    for page in (text for name, text in made.items() if name.endswith(".md")):
        sources = page.removeprefix("<!-- Made from ").partition(". ")[0]

        assert all((ROOT / source).exists() for source in sources.split(" and ")), sources


def test_the_reference_has_every_command_with_every_option(made):
    told = dict(re.findall(r"^- \*\*`(.+?)`\*\*(.*(?:\n  .*)*)", made["commands.md"], re.MULTILINE))

    assert "`size` (24 to 72)" in told["/battle new"]
    assert "`pace` (required; post, auto or live)" in told["/battle pace"]
    assert "`--games` (10 by default)" in told["sitrep simulate"]
    for command in (*slash_commands(), *shell_commands()):
        assert all(f"`{option.name}`" in told[command.name] for option in command.options)


def test_every_link_leads_to_a_file_and_a_heading():
    every = [(page, link) for page in PAGES for link in links(page)]

    assert len(every) > len(PAGES)
    assert [(page.name, link) for page, link in every if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    listed = {ROOT / link for link in links(PAGES[0])}

    assert set(PAGES[1:]) - listed == set()
