"""Refusals, forgiving input, readable output, and life in a pipeline."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from random import Random

import pytest

PROGRAM = Path(sysconfig.get_path("scripts"), "fusilier-cli")
FIRE = "odds rapid-fire fire"
ROLL = "roll rapid-fire fire --dice 3"


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("", "Name a command: odds, roll"),
        ("odd", "report, not “odd”"),
        ("odds", "Name a game: rapid-fire, impetus, combat-hq or fire-and-steel."),
        ("roll chess move", "fire-and-steel, not “chess”"),
        ("odds rapid-fire", "Name a procedure: fire, morale"),
        ("--json games", "“--json” is out of place"),
        (f"{FIRE} --cover woods", "--cover takes open, soft or hard, not “woods”"),
        (f"{FIRE} --cover", "--cover takes open, soft or hard."),
        (f"{FIRE} --cover=--", "--cover takes open, soft or hard"),
        (f"{FIRE} --cov soft", "Did you mean --cover?"),
        (f"{FIRE} --faces 1", "“--faces” is not known here. The flags are --dice, --quality"),
        (f"{FIRE} --dice 9 --cover soft", ": --dice: A small-arms group is 8 figures at most"),
        (f"{FIRE} --dice 1,1,1,1,1,1", ": --dice: A unit fires 5 groups at most"),
        (f"{FIRE} --dice 0", "--dice must be at least 1, not 0"),
        (f"{FIRE} --dice 3,,3", "--dice takes whole numbers"),
        (f"{FIRE} --dice 1000000000 --weapon he", "--dice must be at most"),
        (f"{FIRE} --dice {'1,' * 1000}1", "--dice takes at most"),
        (f"{FIRE} --target-figures -1", "--target-figures takes a whole number from 1 to 999"),
        (f"{FIRE} --target-figures 2.5", "not “2.5”"),
        (f"{FIRE} --target-figures {'9' * 5000}", "--target-figures takes a whole number"),
        (f"{FIRE} --rules absent.toml", "--rules: absent.toml cannot be read"),
        (f"{FIRE} --cover 'two\nlines'", "not “two lines”"),
        ("odds rapid-fire morale --figures 9 --full-strength 8", "--figures"),
        ("odds rapid-fire morale --shelled=no", "--shelled takes no value"),
        ("odds rapid-fire morale --shelled no", "“no” is not known here"),
        ("odds combat-hq fire --firepower 5000", "--firepower takes a whole number from 0 to"),
        ("odds fire-and-steel gun --vehicle Maus", "--vehicle takes Sherman, Stuart"),
        (f"{ROLL} --faces 1,2,7", "--faces takes the dice, each from 1 to 6"),
        (f"{ROLL} --faces 1,2,0", "not “0”"),
        (f"{ROLL} --faces 1,2,x", "--faces takes the dice"),
        (f"{ROLL} --faces 1,2", "--faces: Too few dice: “Fire” needs 3, with 2 left"),
        (f"{ROLL} --faces ''", "--faces: Too few dice"),
        (f"{ROLL} --faces 1,2,3,4", "--faces: Too many dice: the rule asks for 3, not 4"),
        ("plan --figures 0", "--figures takes a whole number from 1 to"),
    ],
    ids=lambda text: text[:60],
)
def test_bad_input_gets_one_line_that_names_the_flag_and_what_is_allowed(cli, line, says):
    assert says in cli.refusal(line)


def test_any_jumble_of_words_is_answered_or_refused(cli):
    rng = Random(7)
    words = ["", " ", "-", "--", "0", "1", "2", "-1", "3,3", "%s", "{0}", "½", "\udcff", "soft"]
    statuses = set()
    for game in cli.json("games")["games"]:
        for procedure in game["procedures"] * 6:
            flags = [each["flag"] for each in procedure["inputs"]] + ["--faces", "--rules"]
            flag, word = rng.choice(flags), rng.choice(words)
            more = rng.choice([[flag], [flag, word], [f"{flag}={word}"], [word, flag]])
            status, out, err = cli.run(f"roll {game['name']} {procedure['name']}", *more)
            assert (status, bool(out), err.count("\n")) in [(0, True, 0), (2, False, 1)], more
            statuses.add(status)
    assert statuses == {0, 2}


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        (f"{FIRE} --dice 3+2", f"{FIRE} --dice 3,2"),
        (f"{FIRE} --dice 3, 2", f"{FIRE} --dice 3,2"),
        (f"{FIRE} --dice 3 --dice 2", f"{FIRE} --dice 3,2"),
        (f"{FIRE} --cover=Hard", f"{FIRE} --cover hard"),
        ("odds impetus shoot --dice-modifier −2", "odds impetus shoot --dice-modifier=-2"),
        (
            "odds fire-and-steel gun --vehicle tiger-i",
            "odds fire-and-steel gun --vehicle 'Tiger I'",
        ),
    ],
)
def test_input_as_people_type_it(cli, loose, strict):
    assert cli.json(loose) == cli.json(strict) != cli.json(strict.partition(" --")[0])


def test_the_table_for_people(cli):
    assert cli.text(f"{FIRE} --dice 6 --cover soft").splitlines()[-6:] == [
        "Casualties  Chance  At least  Exactly",
        "         0   8.78%   100.00%  64/729",
        "         1  26.34%    91.22%  64/243",
        "         2  64.88%    64.88%  473/729",
        "",
        "Casualties:  1.561 on average",
    ]


def test_a_long_shot_is_never_shown_as_impossible(cli):
    text = cli.text(f"{FIRE} --dice 8,8,8,8,8")
    assert "<0.01%" in text
    assert ">99.99%" in text
    assert " 0.00%" not in text


def test_results_come_in_the_games_own_order(cli):
    rows = cli.json("odds rapid-fire morale --figures 4")["outcomes"]
    assert [row["outcome"]["result"] for row in rows] == ["pass", "no-advance", "retreat", "rout"]


@pytest.mark.parametrize("command", ["odds", "roll"])
def test_a_stand_in_is_labelled(cli, command):
    assert "stand-in" in cli.text(f"{command} rapid-fire anti-tank").lower()


def test_a_roll_shows_each_throw(cli):
    rows = cli.text("roll rapid-fire fire --dice 2,3 --faces 5,1,6,6,2").splitlines()
    assert "5,1    hits 1" in rows[2]
    assert "6,6,2  hits 2" in rows[3]
    assert rows[-1] == "Casualties:  3"


def test_the_command_line_never_imports_qt_or_a_spreadsheet_library_unasked():
    script = (
        "import json, sys; from fusilier.cli import main; main(['odds', 'impetus', 'shoot']); "
        "print(json.dumps([name.split('.')[0] for name in sys.modules]))"
    )
    last = subprocess.check_output([sys.executable, "-c", script]).splitlines()[-1]
    assert {"PySide6", "pyqtgraph", "fusilier_gui", "openpyxl"}.isdisjoint(json.loads(last))


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_console_without_unicode_gets_plain_characters(encoding):
    def run(line):
        console = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run([PROGRAM, *line.split()], capture_output=True, env=console)

    good, bad = run("odds impetus shoot --dice-modifier -2"), run(f"{FIRE} --cover 森")
    assert (good.returncode, good.stderr, bad.returncode) == (0, b"", 2)
    assert b" -2" in good.stdout
    assert bad.stderr.strip().endswith(b'--cover takes open, soft or hard, not "?".')


@pytest.mark.skipif(os.name == "nt", reason="Windows has no broken-pipe status")
@pytest.mark.parametrize("line", ["games", "--help"])
def test_a_closed_pipe_is_quiet(line):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([PROGRAM, line], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_reported():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([PROGRAM, "games"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 1
    assert (
        done.stderr == "fusilier-cli: The output could not be written: No space left on device.\n"
    )
