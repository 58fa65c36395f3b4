"""The kinds of country that a table can show."""

from collections.abc import Mapping
from dataclasses import dataclass

from campaign.table.generator import items, words
from campaign.table.generator.items import Item
from campaign.table.generator.words import Words
from campaign.table.terrain import Kind


@dataclass(frozen=True)
class Theme:
    """What is built in one kind of country, and what things there are called."""

    title: str
    words: Words
    #: Two items, each of which every half of the table has.
    landmarks: tuple[Item, Item]
    #: Items with a strongpoint: those that front a road, and those that stand away from one.
    roadside: tuple[Item, ...]
    outlying: tuple[Item, ...]
    #: Those that are tried where none of these fits.
    smallest: tuple[Item, ...]
    #: Items with two strongpoints, for a table with room for only one item to a quadrant.
    pairs: tuple[Item, ...]
    #: Cover for the gaps that are left. One that is too tight for any of it gets a wall.
    fillers: tuple[Item, ...]
    #: Trees, which may stand anywhere.
    trees: Item = items.wood
    #: Flat ground, and the most patches of it on a table of the usual size.
    dressing: Item = items.field
    dressings: int = 4
    #: How many inches a road swings to either side, and how far it leans across the table.
    winding: float = 2
    slant: float = 0.16
    #: The chance of a stream, and how roads cross it.
    streams: float = 0.5
    crossing: Kind = "bridge"


THEMES: Mapping[str, Theme] = {
    "farmland": Theme(
        title="Farmland",
        words=words.FARMLAND,
        landmarks=(items.farm, items.knoll),
        roadside=(items.farm, items.cottage, items.house, items.lodge),
        outlying=(items.thicket, items.shed),
        smallest=(items.thicket, items.house),
        pairs=(items.farm, items.lodge, items.terrace),
        fillers=(items.paddock, items.wood),
    ),
    "township": Theme(
        title="Township",
        words=words.TOWNSHIP,
        landmarks=(items.hall, items.terrace),
        roadside=(items.hall, items.terrace, items.cottage, items.works, items.house),
        outlying=(items.works, items.shed),
        smallest=(items.house,),
        pairs=(items.terrace, items.lodge, items.farm),
        fillers=(items.house, items.cottage, items.wood),
        dressings=2,
        winding=0,
        slant=0.08,
        streams=0,
    ),
    "badlands": Theme(
        title="Badlands",
        words=words.BADLANDS,
        landmarks=(items.outpost, items.mesa),
        roadside=(items.outpost, items.mine, items.cottage, items.camp),
        outlying=(items.thicket, items.mine, items.camp),
        smallest=(items.thicket, items.house),
        pairs=(items.terrace, items.lodge, items.camp),
        fillers=(items.trench, items.thicket, items.mine),
        dressing=items.scree,
        dressings=3,
        winding=3,
        streams=0.4,
        crossing="ford",
    ),
}
