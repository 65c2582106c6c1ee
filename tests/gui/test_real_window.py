"""The installed command in a real window on a virtual screen, driven from outside."""

import os
import shutil
import subprocess
import sys
import time

import pytest

from fusilier import GAMES, Session

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") and sys.platform == "linux")
    and not (shutil.which("Xvfb") and shutil.which("xdotool")),
    reason="needs Xvfb and xdotool",
)


@pytest.fixture
def screen():
    """The environment of a program on a screen of its own."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        display = server.stdout.readline().decode().strip()
        yield os.environ | {"DISPLAY": f":{display}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()


def test_it_starts_takes_keys_and_quits_without_a_word(screen, tmp_path):
    def xdotool(*words):
        done = subprocess.run(["xdotool", *words], env=screen, capture_output=True, timeout=60)
        return done.stdout.decode().split()

    # With nobody yet on the table every card is the joker, so nothing but the key stops a draw.
    game, path = GAMES[0], tmp_path / "empty.fusilier"
    battle = game.sample()
    Session.create(
        path, game.mend(battle.but(units=[u.but(arrives=99) for u in battle.units]))
    ).close()
    command = [sys.executable, "-W", "default", "-m", "fusilier_gui", path]
    app = subprocess.Popen(command, env=screen, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    try:
        window = xdotool("search", "--sync", "--onlyvisible", "--name", "Fusilier.*crossroads")[0]
        xdotool("windowfocus", "--sync", window)
        xdotool("keydown", "space")
        time.sleep(2.5)  # long enough for the key to repeat
        xdotool("keyup", "space", "key", "ctrl+q")
        printed = app.communicate(timeout=60)[0]
    finally:
        app.kill()
    assert (app.returncode, printed) == (0, b"")
    with Session.open(path) as session:
        assert [step.name for step in session.story()] == ["Set up", "Draw"]
