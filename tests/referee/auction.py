"""A rule system as small as can be: sealed bids from secret purses, then a die for the winner."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.model import Model
from campaign.referee.game import Game
from campaign.referee.menu import Option, Question
from campaign.referee.referee import Referee
from campaign.referee.scene import Scene, Token
from campaign.referee.step import Ask, Outcome, Step
from campaign.referee.system import Card
from campaign.table.terrain import Table


class Sale(Model):
    #: The most that each side may bid, which everyone knows.
    limits: list[int]
    purses: list[int | None] = [10, 20]
    bids: list[list[int]] = []


class Bid(Ask[Sale, int]):
    kind: Literal["bid"] = "bid"

    shortcuts = {"pass": {"bid": "0"}}

    def sides(self, public):
        return (0, 1)

    def prompt(self, view, side):
        return f"You have {view.purses[side]}."

    def menu(self, form, view, side):
        bids = [Option(str(n), str(n), n) for n in range(view.limits[side] + 1)]
        return form.one(Question("bid", "Bid", "How much?"), bids)

    def apply(self, play, orders):
        play.state.bids.append(list(orders.values()))
        play.tell("bids", str(orders), asked=list(play.asked))


class Open(Step[Sale]):
    kind: Literal["open"] = "open"

    def run(self, play):
        play.tell("tip", str(play.dice(1).roll(6)), to=1)
        play.then(Bid(), Bid(), Close())


class Close(Step[Sale]):
    kind: Literal["close"] = "close"

    def run(self, play):
        play.outcome = Outcome(winner=play.dice().roll(2) - 1, text="Sold.")


class Auction:
    noun = "battle"
    game = Game[Sale, Annotated[Open | Bid | Close, Field(discriminator="kind")]]

    def concede(self, play, side):
        play.outcome = Outcome(winner=1 - side, text="Conceded.")

    def view(self, state, side):
        purses = [purse if index == side else None for index, purse in enumerate(state.purses)]
        return state.model_copy(update={"purses": purses})

    def names(self, state):
        return "Sale", ("Ann", "Bob")

    def heading(self, state):
        return f"Lot {len(state.bids) + 1}"

    def cards(self, view):
        named = enumerate(zip(("Ann Buyer", "Bob Buyer"), view.purses, strict=True))
        return [Card(str(i + 1), name, i, "", (), ()) for i, (name, purse) in named if purse]

    def scene(self, view, side):
        tokens = tuple(Token(c.key, c.name, c.side, (1, 1), 1) for c in self.cards(view))
        return Scene("Sale", self.heading(view), Table(width=12, depth=12), (), tokens)


SYSTEMS = {"auction": Auction()}


def auction(limits=(3, 3)) -> Referee:
    state = Sale(limits=list(limits))
    game = Auction.game(
        system="auction", title="Sale", sides=("Ann", "Bob"), state=state, stack=[Open()]
    )
    return Referee(SYSTEMS["auction"], game)
