"""Rapid Fire's dice-pool fire, worked from the printed tables with none of the engine's code."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

NEEDED = {"poor": 6, "average": 5, "elite": 4}
CAPS = {False: (1, 2, 2, 3, 4), True: (2, 3, 4, 5, 6)}  # by whether it is HE


def table_of(cover, band):
    return ["hard", "soft", "open"].index(cover) + 1 + ["long", "medium", "short"].index(band)


def casualties(hits, he, cover, band, hard_cover="off-the-result"):
    cap = CAPS[he][table_of(cover, band) - 1]
    if not (he and cover == "hard"):
        return min(hits, cap)
    return max(0, min(hits, cap) - 1) if hard_cover == "off-the-result" else min(hits, cap - 1)


def hit_chances(dice, quality):
    p = Fraction(7 - NEEDED[quality], 6)
    return {n: comb(dice, n) * p**n * (1 - p) ** (dice - n) for n in range(dice + 1)}


@cache
def loss_chances(groups, quality, cover, band, figures, hard_cover):
    """The chance of each loss from groups given as (dice, whether HE)."""
    if not groups:
        return {0: Fraction(1)}
    (dice, he), chances = groups[0], Counter()
    for before, p in loss_chances(groups[1:], quality, cover, band, figures, hard_cover).items():
        for hits, q in hit_chances(dice, quality).items():
            lost = before + casualties(hits, he, cover, band, hard_cover)
            chances[min(lost, figures or lost)] += p * q
    return chances
