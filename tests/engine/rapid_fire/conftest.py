import pytest

from support.rapid_fire import Player, sample


@pytest.fixture
def play(start):
    """`play(battle)` or `play(**rules)` gives a player at a real session."""
    return lambda battle=None, **rules: Player(start(battle or sample(**rules)))
