import pytest

from support.fire_and_steel import Umpire, sample


@pytest.fixture
def umpire(start):
    return lambda battle=None, **changes: Umpire(start(battle or sample(**changes)))
