from random import Random

import pytest

from fusilier.games import GAMES
from stress.monkey import run


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_random_keys_and_clicks_raise_nothing_and_break_no_invariant(table, game):
    rng = Random(1)
    assert run(table(game.sample(rng=rng)), 400, rng) >= 5
