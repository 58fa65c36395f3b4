"""The whole deck: drawing from it, what each card can be played on, and showing the hands."""

from collections.abc import Mapping, Sequence

from campaign.dice.stream import Dice
from campaign.referee.menu import Option
from campaign.systems.tomorrows_war.battle import Battle, Deck, Play
from campaign.systems.tomorrows_war.fog import arms, harm, held, luck
from campaign.systems.tomorrows_war.fog.card import Card, Dealt
from campaign.systems.tomorrows_war.fog.picks import OPTIONS
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import cover
from campaign.text import strong

#: Cover of this grade or better is a fortified position.
_FORTIFIED = 3

CARDS: Mapping[str, Card] = {
    card.id: card for card in (*luck.CARDS, *harm.CARDS, *held.CARDS, *arms.CARDS)
}


def whole() -> list[str]:
    """Return every copy of every card."""
    return [card.id for card in CARDS.values() for _ in range(card.copies)]


def draw(battle: Battle, deck: Deck, dice: Dice) -> str:
    """Take the next card. An empty deck is made up again from all that no one holds."""
    if deck.top:
        return deck.top.pop(0)
    if not deck.cards and deck.bottom:
        return deck.bottom.pop(0)
    if not deck.cards:
        deck.cards = whole()
        for card in (card for side in battle.sides for card in (*side.hand, *side.plan_b)):
            deck.cards.remove(card)
    return deck.cards.pop(dice.roll(len(deck.cards)) - 1)


def in_words(card: Card) -> str:
    """Return a card's title and what it does."""
    return f"{strong(card.title)}: {card.text}"


def picker(card: Card, side: int) -> int:
    """Return the side that picks for a card."""
    return 1 - side if card.picks in ("cover", "lair", "asset") else side


def picks(view: Battle, card: Card, side: int, near: Unit | None = None) -> Sequence[Option[str]]:
    """Return what a side's card can be played on, the usual choice first."""
    if card.picks and card.picks in OPTIONS:
        return OPTIONS[card.picks](view, side)
    if card.picks == "stealthy enemy":
        units = [unit for unit in view.fighting(1 - side) if "stealthy" in unit.traits]
    else:
        units = sorted(view.fighting(side), key=lambda unit: near.range_to(unit) if near else 0)
    if card.picks == "open position":
        units = [u for u in units if not (is_fortified(view, u) or _on_the_move(view, u))]
    return [Option(unit.id, unit.label, unit.id, "", unit.names) for unit in units]


def playable(view: Battle, card: Card, side: int) -> bool:
    """Return whether a held card could be played now, to some purpose."""
    has_target = card.picks is None or bool(picks(view, card, side))
    return card.held == "chosen" and card.helps(view, side) and has_target


def is_fortified(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit is in a position that cannot be bettered."""
    return cover.surroundings(battle.ground, unit, unit.at)[0].grade >= _FORTIFIED


def show_hands(play: Play) -> None:
    """Play the cards that wait for the end of the battle."""
    for index, side in enumerate(play.state.sides):
        for card in (CARDS[kept] for kept in side.hand):
            if card.held == "later":
                play.tell("card", f"{side.name} was holding {in_words(card)}", card=card.id)
                card.effect(Dealt(play, index))


def _on_the_move(view: Battle, unit: Unit) -> bool:
    """Return whether a unit has declared a move that it has yet to make."""
    chain = view.chain
    if chain is None:
        return False
    if unit.id == chain.action.unit:
        return len(chain.path) > 1
    return any(r.unit == unit.id and not (r.fires or r.broken) for r in chain.reactions)
