import os
from random import Random

import pytest
from hypothesis import settings

from fusilier.session import Session

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test out of the player's own battles and settings."""
    monkeypatch.setenv("FUSILIER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def start(tmp_path):
    """`start(battle)` gives a real session on a real file, with seeded dice."""
    sessions = []

    def start(battle, seed=1):
        path = tmp_path / f"battle-{len(sessions)}.fusilier"
        sessions.append(Session.create(path, battle, rng=Random(seed)))
        return sessions[-1]

    yield start
    for session in sessions:
        session.close()
