"""The exact chances of a roll, as words and as a chart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from campaign.referee.sheet import Sheet
from campaign.text import strong

#: A chart stops where all that is left is less likely than this.
_NEGLIGIBLE = 0.0005


@dataclass(frozen=True)
class Odds:
    """The chance of none of something, of one, of two and so on."""

    #: What is counted, in the plural.
    noun: str
    chances: Sequence[float]
    #: The dice in a few words, and how they were arrived at.
    dice: str
    working: Sequence[str] = ()

    @property
    def average(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.chances))

    def lines(self) -> Iterator[str]:
        yield f"{strong(self.dice)}: {strong(f'{self.average:.2f}')} {self.noun} on average."
        yield from self.working
        for count, chance in enumerate(self.chances):
            if chance:
                more = sum(self.chances[count:])
                at_least = (
                    f" ({percent(more)} for {count} or more)" if count and more > chance else ""
                )
                yield f"{strong(count)} · {percent(chance)}{at_least}"

    def sheet(self) -> Sheet:
        likely = [n for n in range(len(self.chances)) if sum(self.chances[n:]) >= _NEGLIGIBLE]
        bars = tuple((str(n), self.chances[n], percent(self.chances[n])) for n in likely)
        return Sheet(self.noun.capitalize(), self.dice, bars=bars)


def percent(chance: float) -> str:
    """Return a chance to a tenth of a per cent, without rounding it to never or always."""
    if 0 < chance < _NEGLIGIBLE:
        return "under 0.1%"
    return "over 99.9%" if 1e-12 < 1 - chance < _NEGLIGIBLE else f"{chance:.1%}"
