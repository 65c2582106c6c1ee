import pytest

from fusilier.games.rapid_fire.procedures.wording import does
from fusilier.views.results import told as in_words
from support.mill_game import FIVE
from support.rapid_fire import changed, hits, sample

WORDS = "passes its test and is marked but has no cover"


@pytest.mark.parametrize(
    "name",
    ["Tiger I", "Vickers", "12th SS", "Afrika Korps", "HQ (Lowland Rifles)", "Zis", "Fritz's"],
)
def test_a_singular_name(name):
    assert does(name, WORDS) == f"{name} {WORDS}"


@pytest.mark.parametrize("name", ["Shermans", "Panzer IVs", "Sappers (1st Bn)", "Guards #2"])
def test_a_plural_name(name):
    assert does(name, WORDS) == f"{name} pass their test and are marked but have no cover"


@pytest.mark.parametrize(
    ("tanks", "result", "told"),
    [
        (1, "destroyed", "Tiger I is destroyed"),
        (1, "heavy", "Tiger I is heavily damaged"),
        (3, "destroyed", "Tiger I loses one of its 3 vehicles"),
        (3, "light", "Tiger I takes light damage to one of its 3 vehicles"),
    ],
)
def test_a_lone_tank_and_a_troop(play, tanks, result, told):
    battle = changed(sample(), "StuG Batterie/StuGs", strength=tanks, full=tanks)
    p = play(changed(battle, "StuG Batterie", name="Tiger I"))
    p.activate("Tank Squadron")
    p.do("losses", "Tiger I", result)
    assert p.session.last_step.lines[0].text == f"Tank Squadron fires, and {told}."


def test_a_result_keeps_its_news_its_working_and_its_job_apart(play):
    p = play()
    p.activate("1st Battalion")
    p.fire("1st Battalion/A Coy", *p.aim("I Bataillon/HQ"), dice=[(6,), hits(1)])
    (line,) = p.session.last_step.lines
    assert line.text == (
        "A Coy (1st Battalion) fires, and HQ (I Bataillon) loses 2 figures, including its CO."
    )
    assert line.to_do == "Remove 2 figures from HQ (I Bataillon) and give it a marker"
    assert line.working == (
        "A Coy: 8 dice at medium range, cap 3. In the open, hitting on 5+. 2 of 4 left."
    )
    assert in_words([line]).detail.startswith(f"Dice: {line.dice} — A Coy (1st Battalion) fires")


def test_a_co_who_falls_alone_is_the_whole_news(play):
    p = play()
    p.activate("1st Battalion")
    assert "HQ (I Bataillon) loses its CO." in p.lose("I Bataillon/HQ", 1, "yes")


def test_a_numbered_gun_fires_in_the_name_of_its_battery(play):
    p = play(changed(sample("mill"), "81st Field Regiment RA", off_table=False))
    p.activate("81st Field Regiment RA")
    said = p.fire("81st Field Regiment RA/25pdr 2", *p.aim(FIVE), dice=[hits(0)])
    assert said.startswith(
        "81st Field Regiment RA is revealed. 81st Field Regiment RA fires one 25pdr,"
    )
    assert "25pdr 2: 8† dice" in said


def test_namesakes_have_one_label_on_the_roster_in_a_pick_and_in_the_log(play):
    battle = changed(sample(), "I Bataillon/2. Kp", name="1. Kp")
    p = play(battle)
    p.activate("1st Battalion")
    second = p["I Bataillon"].elements[2].id
    row = p.session.seen_by().view.rosters[1].units[0].elements[2]
    assert row.name == p.asked("losses", "I Bataillon").options[2].label == "1. Kp #3"
    assert "1. Kp #3 (I Bataillon) loses" in p.do("losses", "I Bataillon", second, 1)


def test_no_fire_is_promised_before_the_enemy_comes_on(play):
    battle = sample()
    for unit in battle.units_of(1):
        battle = changed(battle, unit.name, arrives=3)
    p = play(battle)
    p.activate("Tank Squadron")
    assert "Tank Squadron may move, with no enemy to fire at" in p.session.now.title
    p.do("move")
    assert "Tank Squadron has moved, with no enemy to fire at" in p.session.now.title
