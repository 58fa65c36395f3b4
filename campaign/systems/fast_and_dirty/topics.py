"""What standing orders can be about, in the core rules."""

from campaign.kit.topics import Topics, topic

TOPICS: Topics = {
    "initiative": topic(
        "Winning the initiative",
        ("first", "Go first"),
        ("second", "Go second", "See what the enemy does"),
    ).only(lambda view, side: not view.options.cards),
    "waver": topic(
        "One success for morale",
        ("stay", "Stay if it may", 'In cover, with no enemy within 8"'),
        ("retire", "Always fall back", "Toward cover"),
    ),
    "losses": topic(
        "First to fall in an assault",
        ("basic", "Riflemen", "Then support weapons, personalities, and leaders last"),
        ("support", "Support weapons"),
        ("leader", "Leaders"),
    ),
    "defence": topic("Being charged", ("fire", "Take the free shot"), ("hold", "Hold fire")),
}
