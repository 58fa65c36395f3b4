"""The private panel."""

from tests.chat.server import forward_button, labels, menu


async def moving_alpha(battle):
    panel = await battle.choose(battle.first, await battle.panel(battle.first), "1 Alpha")
    return await battle.choose(battle.first, panel, "Move")


async def test_nothing_is_public_until_confirm_and_then_the_next_decision_is_offered(battle):
    posts = len(battle.posts)
    panel = await battle.choose(battle.first, await moving_alpha(battle), "Toward Mill")
    assert panel.flags.ephemeral
    assert '1 Alpha moves 6" to Birch Wood' in panel.content
    assert len(battle.posts) == posts

    panel = await battle.tap(battle.first, panel, "Confirm")

    assert len(battle.posts) == posts + 1
    assert [option.label for option in menu(panel).options] == ["2 Bravo", "3 Charlie", "Pass"]


async def test_places_come_with_their_distance_cover_and_who_can_see_them(battle):
    notes = {o.label: o.description for o in menu(await moving_alpha(battle)).options}

    assert notes["Birch Wood, north edge"] == '9.9" run: Solid Cover, seen by 11 and 13'


async def test_a_direction_is_followed_by_a_distance(battle):
    panel = await battle.choose(battle.first, await moving_alpha(battle), "West")

    panel = await battle.choose(battle.first, panel, '4"')

    assert 'moves 4" to South Field (H29)' in panel.content


async def test_a_typed_place_that_will_not_do_leaves_the_panel_as_it_was(battle):
    panel = await moving_alpha(battle)

    refusal = await battle.type_in(battle.first, panel, "L2")

    assert refusal.flags.ephemeral
    assert '27" away, and 1 Alpha can go 12"' in refusal.content
    assert "to South Field (J27)" in (await battle.type_in(battle.first, panel, "j27")).content


async def test_a_form_that_was_open_during_a_restart_still_works(battle):
    panel = await moving_alpha(battle)
    form = await battle.first.click(panel, label="Type it")

    await battle.restart()
    await battle.first.submit_modal(form, {"answer": "W 3"})

    assert 'moves 3"' in (await battle.panel(battle.first)).content


async def test_back_takes_back_one_answer(battle):
    panel = await battle.tap(battle.first, await moving_alpha(battle), "Back")
    assert "What does 1 Alpha do?" in panel.content

    panel = await battle.tap(battle.first, panel, "Back")

    assert "Which unit?" in panel.content
    assert "Back" not in labels(panel)


async def test_a_preset_is_changed_from_the_confirmation(battle):
    panel = await battle.choose(battle.first, await moving_alpha(battle), "Toward Mill")
    panel = await battle.tap(battle.first, panel, "Route: Shortest")
    assert "Route: Shortest" in labels(await battle.tap(battle.first, panel, "Back"))
    panel = await battle.tap(battle.first, await battle.panel(battle.first), "Route")

    panel = await battle.choose(battle.first, panel, "Least seen")

    assert "Route: Least seen" in labels(panel)


async def test_reactions_are_filled_in_so_that_one_tap_accepts_them(battle):
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")
    panel = await battle.panel(battle.second)
    assert menu(panel) is None
    assert "13 Marten fires at 1 Alpha" in panel.content

    await battle.tap(battle.second, panel, forward_button(panel).label)

    assert "13 Marten reacts with fire." in battle.posts[-1].content


async def test_not_reacting_takes_two_taps(battle):
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")
    panel = await battle.tap(battle.second, await battle.panel(battle.second), "None of them")

    await battle.tap(battle.second, panel, "Confirm")

    assert "No reaction from Border Guard." in battle.posts[-1].content


async def test_a_stale_confirm_says_so_and_offers_the_decision_that_is_open(battle):
    panel = await battle.choose(battle.first, await moving_alpha(battle), "Toward Mill")
    await battle.use(battle.first, "activate", unit="1", action="hold")
    posts = len(battle.posts)

    panel = await battle.tap(battle.first, panel, "Confirm")

    assert "already been made" in panel.content
    assert menu(panel).options[0].label == "2 Bravo"
    assert len(battle.posts) == posts


async def test_confirm_carries_out_only_the_order_that_it_showed(battle):
    shown = await battle.choose(battle.first, await moving_alpha(battle), "Toward Mill")
    other = await battle.tap(battle.first, await battle.panel(battle.first), "Back")
    await battle.choose(battle.first, other, "Toward Old Bridge")
    posts = len(battle.posts)

    panel = await battle.tap(battle.first, shown, "Confirm")

    assert "The order has changed" in panel.content
    assert len(battle.posts) == posts


async def test_the_waiting_player_and_onlookers_are_told_why_they_have_no_move(battle):
    waiting, watching = await battle.panel(battle.second), await battle.panel(battle.onlooker)

    assert waiting.content.endswith("Waiting on **Rangers**.")
    assert forward_button(waiting) is None
    assert "You are not playing" in watching.content


async def test_a_command_that_leaves_something_out_is_finished_in_the_panel(battle):
    panel = await battle.use(battle.first, "activate", to="W 3")
    assert "Which unit?" in panel.content

    panel = await battle.choose(battle.first, panel, "3 Charlie")

    assert '3 Charlie moves 3"' in panel.content
    assert "Confirm" in labels(panel)
