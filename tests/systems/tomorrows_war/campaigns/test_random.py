"""Whole campaigns, with every question answered at random and edits made at any moment."""

from collections import Counter
from random import Random

import pytest

from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.referee.menu import NONE
from campaign.referee.terms import Terms
from campaign.refusal import Refused

TERMS = (Terms(turns=4), Terms(kind="insurgency", turns=4), Terms(pack="salt-war"))
#: What an offered edit may yet answer, as a platoon's size has limits.
LIMITS = ("A platoon needs at least one fireteam", "A platoon has at most", "Every team is full")
#: The answers that are favoured, to keep a campaign short. Its length is never edited.
USUAL = {
    "correction": "propose",
    "end": "close",
    "length": None,
    "record": "agree",
    "where": "table",
}


def at_random(asked, random, **draft):
    def choose(field):
        keys = [option.key for option in field.options]
        if field.key in USUAL and random.random() < (1 if field.key == "length" else 0.75):
            return USUAL[field.key] or field.default
        if field.kind == "several":
            return "+".join(random.sample(keys, random.randint(field.least, field.most))) or NONE
        return random.choice(keys)

    assert asked.prompt
    return asked.page(draft, choose=choose).draft


def the_dead(campaign):
    platoons = campaign.game.state.platoons.values()
    return {s.id for platoon in platoons for s in platoon.soldiers if s.status == "dead"}


def fight(campaign, random, chance):
    """Play the opening of a battle at random, and have someone concede it."""
    battle = registry.next_battle(campaign)
    battle.start(chance)
    for _ in range(random.randrange(9)):
        if battle.waiting_on:
            asked = battle.view(battle.waiting_on[0]).decision
            battle.answer(asked.id, at_random(asked, random), chance)
    if not battle.game.outcome:
        battle.concede(random.randrange(2), chance)
    campaign.report(battle, chance)


def edit(campaign, random, chance):
    side, state = random.randrange(2), campaign.game.state
    corrects = state.rewind and not state.operation and random.random() < 0.5
    try:
        draft = at_random(
            campaign.view(side).menu("edit"), random, **{"what": "result"} if corrects else {}
        )
    except Refused as refusal:
        if not refusal.cause.startswith(LIMITS):
            raise
    else:
        campaign.instruct("edit", side, draft, chance)


def play(seed):
    """Play a campaign to its end, and return how often each thing happened."""
    random, chance, done = Random(seed), SeededChance(str(seed).encode()), Counter()
    campaign = registry.new_campaign(TERMS[seed % len(TERMS)])
    campaign.start(chance)
    while not campaign.game.outcome:
        assert done.total() < 400
        dead, step = the_dead(campaign), campaign.game.stack[-1]
        what = "edit" if random.random() < 0.25 else step.kind
        if what == "confirm-result" and campaign.game.state.correcting:
            what = "correction"
        if campaign.game.state.turn > 6:  # It has been made open-ended.
            campaign.instruct("end", 0, {}, chance)
        elif what == "edit":
            edit(campaign, random, chance)
        elif what == "fight":
            fight(campaign, Random(random.random()), chance)
        else:
            asked = campaign.view(random.choice(campaign.waiting_on)).decision
            campaign.answer(asked.id, at_random(asked, random), chance)
        done[what] += 1
        state, campaign = campaign.game.state, registry.load_game(campaign.dump())
        assert campaign.game.state.model_dump() == state.model_dump()
        assert not campaign.system.faults(campaign.game.state)
        assert what in ("edit", "correction") or dead <= the_dead(campaign)
        log = campaign.view(random.choice((0, 1, None))).menu("log")
        assert list(log.page(at_random(log, random)).order.lines())
    return done


@pytest.mark.rule("camp.sequence", "camp.setup")
def test_any_campaign_stays_sound_keeps_its_dead_and_ends():
    done = sum(map(play, range(6)), Counter())

    assert {"fight", "record", "roll-by-hand", "correction", "edit"} <= done.keys()
