"""The exact distribution of any rule, found by running it once for each way its rolls can fall."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from math import lcm
from operator import add
from typing import Any, Generic, TypeVar

from fusilier.dice import Dice, Roll, ways

T = TypeVar("T", bound=Hashable)
V = TypeVar("V", bound=Hashable)


class Odds(Generic[T]):
    """Outcomes with whole-number weights. `odds[outcome]` is an exact fraction."""

    def __init__(self, weights: Mapping[T, int]) -> None:
        self.weights = weights
        self.total = sum(weights.values())

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self.weights.get(outcome, 0), self.total)

    def __iter__(self) -> Iterator[T]:
        return iter(self.weights)

    def __repr__(self) -> str:
        return f"Odds({', '.join(f'{outcome}: {p}' for outcome, p in self.items())})"

    def __add__(self: "Odds[int]", other: "Odds[int]") -> "Odds[int]":
        """The sum of two independent counts."""
        return self.joined(other, add)

    def joined(self, other: "Odds[T]", join: Callable[[T, T], T]) -> "Odds[T]":
        """The odds of `join` over two independent outcomes."""
        weights: dict[T, int] = {}
        for mine, weight in self.weights.items():
            for theirs, other_weight in other.weights.items():
                both = join(mine, theirs)
                weights[both] = weights.get(both, 0) + weight * other_weight
        return Odds(weights)

    def items(self) -> list[tuple[T, Fraction]]:
        return [(outcome, self[outcome]) for outcome in self]

    def map(self, change: Callable[[T], V]) -> "Odds[V]":
        changed: dict[V, int] = {}
        for outcome, weight in self.weights.items():
            key = change(outcome)
            changed[key] = changed.get(key, 0) + weight
        return Odds(changed)

    def chance(self, happens: Callable[[T], object] = bool) -> Fraction:
        return Fraction(sum(w for o, w in self.weights.items() if happens(o)), self.total)

    def at_least(self: "Odds[int]", count: int) -> Fraction:
        return self.chance(lambda outcome: outcome >= count)

    def mean(self: "Odds[int]") -> Fraction:
        return Fraction(sum(o * w for o, w in self.weights.items()), self.total)


def odds_of(rule: Callable[[Dice], T]) -> Odds[T]:
    """Every outcome of a rule with its exact chance. The rule must depend on its dice alone."""
    dice = _EveryWay()
    by_total: dict[int, dict[T, int]] = {}
    while True:
        outcome = rule(dice)
        weights = by_total.setdefault(dice.total, {})
        weights[outcome] = weights.get(outcome, 0) + dice.weight
        if not dice.next_way():
            break
    common = lcm(*by_total)
    merged: dict[T, int] = {}
    for total, weights in by_total.items():
        for outcome, weight in weights.items():
            merged[outcome] = merged.get(outcome, 0) + weight * (common // total)
    return Odds(merged)


class _EveryWay(Dice):
    """Walks the tree of rolls depth first, giving one path through it on each run of the rule."""

    def __init__(self) -> None:
        self._forks: list[tuple[list[tuple[Any, int]], int]] = []  # branches left, and their total
        self._depth = 0
        self.weight = self.total = 1

    def answer(self, roll: Roll) -> tuple[int, ...]:
        return self._branch(lambda: ways(roll.dice, roll.tallies))

    def part(self, rule: Callable[[Dice], T]) -> T:
        return self._branch(lambda: odds_of(rule).weights)

    def combine(
        self, rules: Iterable[Callable[[Dice], T]], join: Callable[[T, T], T], start: T
    ) -> T:
        def weights() -> Mapping[T, int]:
            odds = Odds({start: 1})
            for rule in rules:
                odds = odds.joined(odds_of(rule), join)
            return odds.weights

        return self._branch(weights)

    def next_way(self) -> bool:
        self._depth, self.weight, self.total = 0, 1, 1
        while self._forks:
            branches, _ = self._forks[-1]
            branches.pop()
            if branches:
                return True
            self._forks.pop()
        return False

    def _branch(self, find: Callable[[], Mapping[T, int]]) -> T:
        if self._depth == len(self._forks):
            weights = find()
            self._forks.append(([*reversed(list(weights.items()))], sum(weights.values())))
        branches, total = self._forks[self._depth]
        outcome: T
        outcome, weight = branches[-1]
        self._depth += 1
        self.weight *= weight
        self.total *= total
        return outcome
