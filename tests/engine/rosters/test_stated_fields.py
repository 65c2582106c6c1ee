"""What an entry says of itself in few words reaches its fields."""

import pytest

from fusilier.rosters import read_text
from support.lists import COMBAT_HQ, RAPID_FIRE, STEEL, elements, lines_saying


@pytest.mark.parametrize(
    ("game", "text", "field", "value"),
    [
        (STEEL, "T-34 with radio", "radio", True),
        (STEEL, "T-34 (no radio)", "radio", False),
        (STEEL, "Rifle group in foxholes", "position", "dug-in"),
        (COMBAT_HQ, "Panzer IV R3 FP5 AT7", "reaction", 3),
        (COMBAT_HQ, "Panzer IV (R6 FP8 AT9)", "anti_tank", 9),
        (COMBAT_HQ, "Crusader, good reliability", "reliability", "good"),
        (COMBAT_HQ, "Sherman (unreliable)", "reliability", "poor"),
    ],
)
def test_of_an_element(game, text, field, value):
    reading = read_text(text, game)
    assert [getattr(e, field) for u in reading.force.units for e in u.elements] == [value]
    assert not reading.problems


@pytest.mark.parametrize(
    ("game", "text", "field", "value"),
    [
        (STEEL, "Panther, reinforcement on turn 5", "arrives", 5),
        (STEEL, "2 x SU-85 (reserve, turn 4)", "arrives", 4),
        (STEEL, "Panther, 4th move", "arrives", 4),
        (STEEL, "Panther, bound 4", "arrives", 4),
        (RAPID_FIRE, "1st Bn (E): 3 x 8 figs", "quality", "elite"),
        (RAPID_FIRE, "1st Bn (P)\nA Coy 8 figs", "quality", "poor"),
        (RAPID_FIRE, "Company (E): 8 figs", "quality", "average"),
    ],
)
def test_of_a_unit(game, text, field, value):
    assert [getattr(unit, field) for unit in read_text(text, game).force.units] == [value]


def test_a_run_of_groups_after_a_platoon_is_its_groups():
    (platoon,) = read_text("7 Platoon: PIAT, rifle group", STEEL).force.units
    assert [piece.kind for piece in platoon.elements] == ["at-rocket", "rifle-group"]


def test_too_many_ratings_with_strokes_between_are_asked_about():
    assert lines_saying("is not read", read_text("Panzer IV 4/5/7/3", COMBAT_HQ).problems) == [1]


def test_a_row_of_the_table_of_guns_is_a_gun_and_arms_nothing_above_it():
    tank, gun = read_text("Sherman\nFlaK 36 88mm (dug in)", STEEL).force.units
    assert [unit.elements[0].weapon for unit in (tank, gun)] == ["75mm M3", "FlaK 36 88mm"]


def test_a_remark_about_tanks_adds_none():
    reading = read_text("1 Sherman (Nadia's tank)\nAll tanks have radios", STEEL)
    assert [(unit.command, len(unit.elements)) for unit in reading.force.units] == [("Nadia", 1)]
    assert {remark.line for remark in reading.problems} == {2}


def test_on_table_ends_what_is_hidden():
    text = "Hidden:\n1 PaK 40\nOn table:\n1 rifle group"
    assert [unit.hidden for unit in read_text(text, STEEL).force.units] == [True, False]


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("2 Infantry (R5 FP5 AT4)", ["infantry"] * 2),
        ("Combat Command R: 2 Shermans", ["armour"] * 2),
        ("2 para squads", ["infantry"] * 2),
        ("1 motorcycle platoon", ["infantry"]),
        ("Pioniere x1", ["infantry"]),
        ("1 Katyusha", ["artillery"]),
        ("1 Priest, off table", ["artillery"]),
    ],
)
def test_the_kind_in_combat_hq(text, kinds):
    assert [each.kind for each in elements(text, COMBAT_HQ)] == kinds


@pytest.mark.parametrize(
    ("text", "said"),
    [("1 bazooka team", "no anti-tank dice"), ("3 Zouaves (trucks)", "nobody in them")],
)
def test_what_would_lose_its_dice_or_its_men_is_asked_about(text, said):
    assert lines_saying(said, read_text(text, COMBAT_HQ).problems) == [1]


def test_a_title_has_no_word_to_teach():
    title, *_ = read_text("Lebisey ridge\n\n1st Bn\n  A Coy: 8 figs", RAPID_FIRE).lines
    assert (title.kind, [entry.strange for entry in title.entries]) == ("title", [""])
