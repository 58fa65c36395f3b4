"""A turn that is planned ahead, which only its own side knows."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Literal, TypeVar

from campaign.model import Frozen, Model
from campaign.referee.menu import Draft, Form, NotOffered, Page, by_default, walk
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.table.grid import Point

T = TypeVar("T")

#: What an answer is called, where its key will not do.
_NOUNS = {"to": "place", "then": "second action", "who": "choice of movers", "when": "timing"}


class Planned(Frozen):
    """One unit's order. It is kept as its answers, and put to the menu again when it is due."""

    unit: str
    draft: dict[str, str]
    summary: str
    arrows: tuple[Arrow, ...] = ()
    ends_at: Point
    #: What it does if that has become impossible.
    fallback: str = "nothing"


class Plan(Model):
    """A side's orders for the turn, in order."""

    orders: list[Planned] = []
    #: Once `sent` orders are done their side is asked for more. Once `sealed` ones are, it is not.
    status: Literal["drafting", "sent", "sealed"] = "drafting"

    def order_for(self, unit: str) -> Planned | None:
        return next((order for order in self.orders if order.unit == unit), None)

    def with_order(self, order: Planned) -> list[Planned]:
        """Return its orders with one more, which takes the place of any that its unit had."""
        orders = [order if old.unit == order.unit else old for old in self.orders]
        return orders if self.order_for(order.unit) else [*orders, order]


def listing(orders: Sequence[Planned]) -> list[str]:
    """Return a line for each order, with its number."""
    return [f"({number}) {order.summary}" for number, order in enumerate(orders, 1)]


def arrows(orders: Sequence[Planned]) -> Iterator[Arrow]:
    """Yield what a plan draws, with each order's number on its first arrow."""
    for number, order in enumerate(orders, 1):
        yield from (first.model_copy(update={"label": f"({number})"}) for first in order.arrows[:1])
        yield from order.arrows[1:]


def without(draft: Draft, *keys: str) -> dict[str, str]:
    """Return some answers, less those to some questions."""
    return {key: text for key, text in draft.items() if key not in keys}


def attempt(menu: Callable[[Form], T], draft: Draft, essential: Collection[str]) -> Page[T] | None:
    """Return what some answers come to now, unless one that is essential no longer fits."""
    try:
        page = walk(menu, draft, choose=by_default, forgiving=True)
    except Refused:
        return None
    return None if _lost(page, draft, essential) else page


def objection(menu: Callable[[Form], object], draft: Draft, essential: Collection[str]) -> str:
    """Return why a menu will not take the essential ones of some answers.

    They are tried alone, and then with such of their details as still fit.
    """
    held = {key: draft[key] for key in essential if key in draft}

    def ignoring_the_unasked(form: Form) -> None:
        menu(form)
        form.unread.clear()

    try:
        walk(ignoring_the_unasked, held, choose=by_default)
        page = walk(menu, draft, choose=by_default, forgiving=True)
        walk(ignoring_the_unasked, page.draft | held, choose=by_default)
    except NotOffered as refusal:
        return _not_open(refusal.field)
    except Refused as refusal:
        return refusal.cause
    lost = _lost(page, draft, essential)
    return _not_open(_NOUNS.get(lost[0], lost[0])) if lost else ""


def _lost(page: Page[T], draft: Draft, essential: Collection[str]) -> list[str]:
    """Return the keys of the essential answers that have changed, or are no longer asked for."""
    given = {answer.field.key: answer.text for answer in page.answers}
    return [key for key in essential if key in draft and given.get(key) != draft[key]]


def _not_open(what: str) -> str:
    return f"The {what} that it was given is not open to it now."
