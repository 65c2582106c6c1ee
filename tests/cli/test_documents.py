import os
import subprocess
import sys
from random import Random

import pytest

from fusilier.games import GAMES, game_named
from fusilier.reports import html_report, markdown_report
from fusilier.rosters import force_of, save_force
from support.random_play import play_at_random

LIST = """Unit,Quality,Element,Strength
Füsiliere,elite,A Coy,8
Füsiliere,elite,B Coy,7
Home Guard,poor,C Coy,6
Home Guard,poor,D Coy,plenty
"""


@pytest.fixture
def listed(tmp_path):
    (tmp_path / "force.csv").write_text(LIST, "cp1252")
    return tmp_path / "force.csv"


def test_roster_gives_units_elements_and_warnings(cli, listed):
    read = cli.json("roster", listed)
    assert [
        (unit["name"], unit["quality"], [(e["name"], e["strength"]) for e in unit["elements"]])
        for unit in read["units"]
    ] == [
        ("Füsiliere", "elite", [("A Coy", 8), ("B Coy", 7)]),
        ("Home Guard", "poor", [("C Coy", 6)]),
    ]
    assert any("Line 5" in warning and "plenty" in warning for warning in read["warnings"])


def test_roster_for_people_has_totals_and_every_warning(cli, listed):
    lines = cli.text("roster", listed).splitlines()
    assert "2 units, 21 figures" in lines[0]
    assert lines[2].split()[:2] == ["Füsiliere", "15"]
    assert "Quality: Elite" in lines[2]
    assert set(cli.json("roster", listed)["warnings"]) <= set(lines)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_roster_reads_a_saved_force_of_any_game(cli, tmp_path, game):
    force = force_of(game.sample(), 0)
    save_force(path := tmp_path / "force.toml", game, force)
    read = cli.json(f"roster --game {game.name}", path)
    assert [unit["name"] for unit in read["units"]] == [unit.name for unit in force.units]
    assert force.units[-1].name in cli.text(f"roster --game {game.name}", path)


def test_a_link_between_units_is_given_by_name(cli, tmp_path):
    game = game_named("rapid-fire")
    save_force(path := tmp_path / "force.toml", game, force_of(game.sample("brigade"), 0))
    units = cli.json("roster", path)["units"]
    batteries = {unit["battery"] for unit in units} - {None}
    assert batteries
    assert batteries <= {unit["name"] for unit in units if unit["arm"] == "artillery"}


@pytest.fixture
def umpired(start):
    """A Fire + Steel battle that is still open for play."""
    rng = Random(1)
    session = start(game_named("fire-and-steel").sample(rng=rng))
    for _ in range(30):
        play_at_random(session, rng, umpire=0)
    return session


def test_report_reads_a_battle_in_play_and_leaves_it_alone(cli, umpired):
    before = umpired.path.read_bytes()
    full, players = cli.text("report", umpired.path), cli.text("report --players", umpired.path)
    assert full == markdown_report(umpired) != players == markdown_report(umpired, "table")
    assert cli.text("report --html --players", umpired.path) == html_report(umpired, "table")
    assert umpired.path.read_bytes() == before


def test_report_is_utf8_whatever_the_console(umpired):
    script = "import sys, fusilier.cli; sys.exit(fusilier.cli.main())"
    console = os.environ | {"PYTHONIOENCODING": "ascii"}
    out = subprocess.check_output(
        [sys.executable, "-c", script, "report", umpired.path], env=console
    )
    assert not out.isascii()
    assert out.decode() == markdown_report(umpired)


@pytest.mark.parametrize("command", ["roster", "report"])
@pytest.mark.parametrize(
    "content", [None, b"", bytes(range(256))], ids=["absent", "empty", "binary"]
)
def test_a_bad_file_is_named(cli, tmp_path, command, content):
    if content is not None:
        (tmp_path / "mine.dat").write_bytes(content)
    assert "mine.dat" in cli.refusal(command, tmp_path / "mine.dat")
    assert (tmp_path / "mine.dat").exists() == (content is not None)


def test_a_missing_file_or_unknown_game_is_refused(cli, listed):
    assert "BATTLE-FILE" in cli.refusal("report")
    assert "--game takes rapid-fire, impetus" in cli.refusal("roster --game chess", listed)
