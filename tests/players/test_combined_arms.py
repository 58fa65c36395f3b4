"""Random battles between random forces of all arms, saved and loaded again at every decision."""

import pytest

from campaign.players.simulation import play_out
from tests.players.combined_arms import medley


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "pace"), list(enumerate(["live", "post", "auto"] * 3)))
def test_a_battle_of_all_arms_stays_sound_and_ends(seed, pace):
    for move in play_out(medley(seed), str(seed), ("random", "random"), pace=pace, reload=True):
        referee = move.referee
        assert referee.system.faults(referee.game.state) == []
        assert referee.waiting_on or referee.game.outcome
        assert all(card.summary for card in referee.view().cards)

    assert referee.game.outcome
