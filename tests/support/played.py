"""Battles for the tests of reports and printing."""

from itertools import cycle
from random import Random

from support.random_play import play_at_random

AWKWARD = ["=1+1", "<b>1 & 2</b>", "{0}", "*x*|", "1. [a](b)", "W" * 200]


def played(start, battle, actions=90, seed=3):
    session, rng = start(battle), Random(seed)
    for _ in range(actions):
        if not session.battle.ended:
            play_at_random(session, rng, umpire=0)
    return session


def awkward(battle):
    """Every name in the battle is one that could be taken for markup, or is far too long."""
    names = cycle(AWKWARD)
    units = [
        unit.but(name=name, elements=[each.but(name=next(names)) for each in unit.elements])
        for unit, name in zip(battle.units, cycle(AWKWARD), strict=False)
    ]
    sides = [battle.sides[0].but(name="<script>*x*|"), battle.sides[1].but(name="W" * 200)]
    return battle.put(*units).but(name="</title><b>{0} #", sides=sides)
