"""The words that places and features are named from."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Words:
    """One kind of country's names. Each list is a string, with spaces between its words."""

    #: The two halves of a place's name.
    places: tuple[str, str]
    #: By role, names that stand alone.
    alone: Mapping[str, str]
    #: By role, nouns that follow an epithet, which serve when those run out.
    nouns: Mapping[str, str]
    #: The epithets of the country: those for its woods, and those for anything else.
    trees: str
    epithets: str


#: Epithets that suit anywhere, for when a large table has used up its own.
SURNAMES = """
    Abbot Archer Bailey Baxter Bishop Booth Brewer Carver Clarke Conway Cooper Dalton Dawson Dixon
    Draper Duffy Ellis Farley Finch Fisher Foster Garner Gibson Glover Grady Harper Hayes Hobbs
    Hudson Ibarra Ingram Irwin Jarvis Jensen Joyce Keane Kirby Knox Lamont Larkin Lowell Mason
    Mercer Morgan Murphy Nash Nolan Norris Novak Okafor Olsen Ortega Owen Palmer Patel Porter Pryce
    Quincy Ramsey Reeves Riley Rossi Sawyer Silva Sloane Sutton Tanaka Tate Tucker Turner Upton
    Vance Vargas Vogel Walsh Warren Weaver Webb Wilcox Wyatt Yates Young Zhang Acton Bruno Castro
    Devlin Emery Flynn Gomez Haddad Kemp Lopez Marlow Nguyen Osborn Pascoe Rhodes Singh Tobin
"""

_NOUNS = {
    "house": "House",
    "shed": "Shed",
    "hall": "Hall",
    "bunker": "Bunker",
    "wood": "Wood Copse",
    "hill": "Hill Knoll",
    "rough": "Rocks Scree",
    "field": "Field Acre",
    "wall": "Wall",
    "sandbags": "Sandbags",
    "trench": "Trench",
    "road": "Road",
    "lane": "Lane",
    "track": "Path",
    "stream": "Brook Beck",
    "bridge": "Bridge",
    "ford": "Ford",
}

FARMLAND = Words(
    places=(
        "Harrow Bramble Tansy Marl Fallow Plover Teasel Sorrel Linnet Heron Thistle Madder Yarrow",
        "Cross Green End Acres Vale Mead Parish Bottom Reach Common",
    ),
    alone={
        "house": "Manor Inn Forge Farmhouse Lodge Grange Croft Rectory Cottage Homestead",
        "shed": "Barn Granary Dairy Stables Mill Byre Hayloft Piggery Cowshed Hatchery",
        "field": "Pasture Meadow Barley Turnips Clover Stubble Wheat Beans Flax",
    },
    nouns=_NOUNS,
    trees="Alder Birch Oak Hazel Rowan Beech Larch Maple Willow Aspen Cedar Yew",
    epithets="Fox Crow Badger Otter Lark Goose Hare Tithe Old Mossy Ivy Flint Chalk Drover Magpie",
)

TOWNSHIP = Words(
    places=(
        "Kiln Ledger Charter Tanner Signal Copper Lantern Tally Founder Pilgrim Anvil Cobble",
        "Town Market Junction Landing Halt Gate Borough Square Quarter",
    ),
    alone={
        "house": "Bakery Clinic Hotel Bank Diner Tavern Grocer Laundry Barber Chemist Cafe Tailor "
        "Hostel Butcher Arcade Florist",
        "shed": "Depot Garage Foundry Cannery Brewery Sawmill Warehouse Dyeworks Workshop",
        "hall": "Church Library School Cinema Museum Theatre Courthouse Exchange",
        "field": "Allotments Gardens Nursery",
    },
    nouns=_NOUNS | {"wood": "Park Grove", "road": "Street", "lane": "Row Lane", "field": "Plot"},
    trees="Linden Elm Poplar Cherry Laurel Maple Chestnut Acacia Walnut Cedar",
    epithets="Brick Union Canal Tram Guild Penny Old Iron Ivy Slate Jubilee Clock Candle Crown",
)

BADLANDS = Words(
    places=(
        "Cinder Alkali Buzzard Gypsum Borax Scorch Sulphur Rattler Ochre Shale Furnace Mirage",
        "Flats Gulch Gap Basin Wells Pass Draw Bluff Sink Claim",
    ),
    alone={
        "house": "Cantina Mission Bunkhouse Cabin Saloon Shack Adobe Cookhouse",
        "shed": "Smelter Crusher Pithead Hangar Depot Pumphouse Kiln Refinery",
        "hall": "Lookout Relay Beacon Radar Tower",
        "bunker": "Pillbox Redoubt Dugout Blockhouse Magazine",
        "rough": "Boulders Rubble Tailings Slag Cinders Gravel Talus",
    },
    nouns=_NOUNS
    | {
        "hall": "Post",
        "wood": "Brake Thicket",
        "hill": "Mesa Butte",
        "lane": "Trail",
        "stream": "Creek Wash",
    },
    trees="Thorn Juniper Cactus Pinyon Yucca Agave Tamarisk Mesquite Briar Sumac",
    epithets="Rust Bone Salt Viper Coyote Mule Lizard Red Copper Skull Ember Vulture Zinc Jackal "
    "Dust Condor Flint Gecko Hawk Nickel Quartz Raven",
)
