"""What a reading gives back: a force, the remarks on it, and what each line was taken for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fusilier.forces import Force
from fusilier.rosters.origins import Origins

Taken = Literal["name", "count", "strength", "type", "field", "note", "strange", "joint"]
Report = Callable[[float], None]  # hears what share of the work is done


def unheard(share: float) -> None:
    """The report of a caller that shows no progress."""


class Remark(NamedTuple):
    """About one line, or with `line` 0 about the whole list."""

    line: int
    text: str
    strange: str = ""  # words that the player could teach
    offers: tuple[str, ...] = ()  # known words that those may be a slip for

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}" if self.line else self.text


class Span(NamedTuple):
    """Some of a line's characters, counted from 0."""

    start: int
    end: int
    taken: Taken


class Entry(NamedTuple):
    """One thing that a line names. A tag put in at `end` is said of it."""

    start: int
    end: int
    name: str
    strange: str = ""  # its words that are not known, if nothing else says what it is
    number: int | None = None  # how many there are
    figures: int | None = None
    type: str = ""  # its name in the catalogue
    takes_figures: bool = True  # a vehicle has none, nor has a body whose parts are listed
    is_carried: bool = False  # it is the weapon or the transport of another
    is_in_a_row: bool = False  # of a table, so that its line cannot be read by itself


class LineRead(NamedTuple):
    number: int
    kind: str  # such as "unit", "element" or "note"
    spans: tuple[Span, ...]
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Reading:
    """A force, everything that was assumed to make it, and everything left out of it."""

    force: Force
    assumptions: tuple[Remark, ...] = ()
    problems: tuple[Remark, ...] = ()
    lines: tuple[LineRead, ...] = ()  # of a typed list
    second_side: int = 0  # the line at which the text goes on to another side, which is left out
    origins: Origins = field(default_factory=Origins, compare=False, repr=False)

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, (*self.problems, *self.assumptions)))
