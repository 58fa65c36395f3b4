"""Taking a roster into a campaign that is under way."""

import pytest

from campaign.refusal import Refused
from tests.scripted import Scripted
from tests.systems.tomorrows_war.campaigns.tour import Tour
from tests.systems.tomorrows_war.skirmish import BLUE

STRANGERS = b"Name,Team\nAmes,One\nBoyd,One\n"


def take(tour, file, **options):
    tour.referee.take_roster(BLUE, file, Scripted(), **options)


@pytest.mark.parametrize(
    ("file", "cause"), [("roster.csv", "as it is"), ("roster-2.csv", "roster of Red Platoon")]
)
def test_an_unchanged_roster_or_the_other_sides_is_refused(file, cause):
    tour = Tour()
    before = tour.referee.dump()

    with pytest.raises(Refused, match=cause):
        take(tour, tour.referee.export()[file])

    assert tour.referee.dump() == before


def test_a_roster_without_the_veterans_is_taken_only_wholesale():
    tour = Tour()
    tour.fight()

    with pytest.raises(Refused, match="most of the veterans"):
        take(tour, STRANGERS)
    take(tour, STRANGERS, wholesale=True)

    assert [s.name for s in tour.blue.soldiers if s.status == "fit"] == ["Ames", "Boyd"]


def test_no_roster_is_taken_while_a_result_is_being_corrected():
    tour = Tour()
    tour.fight()
    tour.edit(what="result")

    with pytest.raises(Refused, match="being corrected"):
        take(tour, STRANGERS, wholesale=True)
