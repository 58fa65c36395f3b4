"""The rolls and odds of the systems that share `/roll other`."""

from tests.chat.test_rolls import press

#: One rifleman needs a 7 or less on each of two D10.
DUEL = {"first": "1 line infantry", "second": "target: 5 line infantry"}


async def test_a_roll_is_made_from_suggestions_with_a_saved_unit_a_label_and_real_dice(server):
    saved = {"name": "Hawks", "unit": "1 line infantry", "system": "forge-of-war"}
    await server.use(server.first, "roll save", **saved)
    [roll] = await server.suggestions(server.first, "roll other", "roll", "forge fire")
    firers = await server.suggestions(server.first, "roll other", "first", "haw", roll=roll)
    numbers = await server.suggestions(server.first, "roll other", "first", "12", roll=roll)
    given = {"roll": roll, "first": next(iter(firers)), "second": "5 line infantry"}
    covers = await server.suggestions(server.first, "roll other", "third", "hard", **given)

    post = await server.use(
        server.first, "roll other", **given, third=next(iter(covers)), label="Gate", dice="5 6"
    )

    assert [*firers.values()] == ["firer: Hawks", "target: Hawks"]
    assert next(iter(numbers.values())) == "range: 12"
    assert [*covers.values()] == ["cover: hard"]
    assert post.content.startswith("**Roll 1 · Fire** · Gate · Forge of War · **rolled by hand**")
    assert "hard cover" in post.content
    assert "**1 hit**" in post.content


async def test_a_bare_roll_is_one_of_the_channels_system(server):
    elsewhere = await server.use(server.first, "roll other", roll="rally", first="5 line infantry")
    await server.begin("slag-town")

    post = await server.use(server.first, "roll other", roll="fire", **DUEL)
    offered = await server.suggestions(server.first, "roll other", "roll")

    assert "no roll “rally” in Tomorrow's War" in elsewhere.content
    assert "Forge of War" in post.content
    assert next(iter(offered.values())) == "forge-of-war:fire"


async def test_a_roll_that_lacks_an_input_says_which_and_takes_no_number(server):
    reply = await server.use(server.first, "roll other", roll="forge:fire", first=DUEL["first"])

    assert reply.flags.ephemeral
    assert "needs its target. Type each in first, second" in reply.content
    assert not server.posts


async def test_a_private_roll_is_followed_up_by_its_own_system_and_revealed(server):
    given = {"roll": "platoon:fire", "first": "1 trooper", "second": "4 troopers", "dice": "6, 1"}
    result = await server.first.slash(server.channel, "roll other", **given, private=True)
    await server.restart()

    form = {"unit": "3 troopers, lost 1", "dice": ""}
    await press(server, server.first, result.followups[0].message, "Suppression test", **form)
    stubs = [post.content for post in server.posts]
    shown = await server.use(server.first, "roll reveal", number=2)

    assert [len(stub.splitlines()) for stub in stubs] == [1, 1]
    assert shown.content.startswith("**Roll 2 · Suppression test**")
    assert len(shown.content.splitlines()) > 1


async def test_odds_go_by_the_channels_system_unless_pools_are_given(server):
    named = await server.use(server.first, "odds", system="forge-of-war", **DUEL)
    await server.begin("slag-town")

    here = await server.use(server.first, "odds", **DUEL)
    pools = await server.use(server.first, "odds", firepower="1d6", defense="1d6")
    none = await server.use(server.first, "odds", roll="rally")

    assert "**0** · 9.0%\n**1** · 42.0%" in named.content
    assert here.content == named.content
    assert here.attachments
    assert "**1** · 33.3%" in pools.content
    assert "no odds for a rally roll. Ask for those of fire." in none.content
