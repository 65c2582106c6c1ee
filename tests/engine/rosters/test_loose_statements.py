"""A sentence that sets something of listed troops, and says more that is not understood."""

import pytest

from fusilier.rosters import read_scenario_text, read_text
from support.lists import COMBAT_HQ, RAPID_FIRE, STEEL, army, flagged, lines_saying, units

LIST = "1st Bn\nHQ 6 figs\nA Coy 8 figs\n\n3 Panzer IVs\n\n"


@pytest.mark.parametrize(
    "sentence",
    [
        "Panzers enter at point B on move 3 and may not leave the road",
        "The tanks may enter from turn 3",
        "The Panzer IVs don't come on until turn 3",
        "The tanks arrive on turn 3, provided that the bridge is still standing.",
        "The Panzers will turn up on turn 3 along the main road.",
        "The tanks can be brought on from turn 3.",
        "The tanks arrive on turn 3 or later.",
        "The Panzer IVs arrive at point A at the start of turn 3.",
        "The tanks enter along road A on Move 3 in column.",
        "The tanks are delayed and will arrive on turn 3.",
    ],
)
def test_an_arrival_is_taken_from_it_and_asked_about(sentence):
    reading = read_text(LIST + sentence, RAPID_FIRE)
    assert [unit.arrives for unit in reading.force.units] == [None, 3]
    assert lines_saying("read only for Arrives in turn 3", reading.problems) == [7]


@pytest.mark.parametrize(
    ("sentence", "field", "expected"),
    [
        ("Everyone begins hidden, either in houses or in slit trenches", "hidden", [True, True]),
        ("1st Bn deploys hidden anywhere east of the river.", "hidden", [True, False]),
        ("The infantry are veteran but low on ammunition.", "quality", ["elite", "average"]),
    ],
)
def test_so_is_a_place_or_a_quality(sentence, field, expected):
    reading = read_text(LIST + sentence, RAPID_FIRE)
    assert [getattr(unit, field) for unit in reading.force.units] == expected
    assert lines_saying("read only for", reading.problems) == [7]


@pytest.mark.parametrize(
    "sentence",
    [
        "The tanks are not hidden.",
        "The tanks can't be hidden in the open.",
        "If the bridge is blown the tanks arrive on turn 6.",
        "The tanks run out of fuel on turn 6.",
        "The tanks entered the village on turn 4 and were shot up.",
        "The tanks hunt for hidden guns.",
        "The infantry start hidden, except the HQ.",
        "The Tigers may enter from turn 3.",
        "The tanks are available until turn 6.",
        "The infantry may not enter the woods until turn 3.",
        "The tanks may enter woods on a 4+.",
        "The tanks enter on the road; the rain ends on turn 10.",
        "The infantry count as dug in when in buildings.",
        "The infantry are poor swimmers and cannot cross the river.",
        "The tanks are poor at climbing hills.",
        "The infantry can be elite for an extra 10 points.",
    ],
)
def test_what_only_has_such_words_changes_nothing(sentence):
    reading = read_text(LIST + sentence, RAPID_FIRE)
    assert reading.force.units == read_text(LIST, RAPID_FIRE).force.units
    assert [remark.line for remark in reading.problems] == [7]


@pytest.mark.parametrize("game", [RAPID_FIRE, COMBAT_HQ, STEEL])
def test_it_stays_in_a_scenario_s_briefing(game):
    said = "The Panthers may enter from turn 4, by whichever road they like."
    read = read_scenario_text(f"{said}\n\nBritish\n3 Shermans\n\nGerman\n2 Panthers", game)
    assert {unit.arrives for unit in read.scenario.forces[1].units} == {4}
    assert read.scenario.briefing == said
    assert [remark.line for remark in flagged(read)] == [1]


BRITISH, GERMAN = "British:\n3 Shermans\nA Coy 8 figs\n\n", "German:\n2 Tigers\n1 Coy 8 figs\n\n"


def test_a_nation_at_its_end_does_not_say_whose_troops_it_is_about():
    rule = "Special rules\nAll units are hidden, so the Germans cannot see them.\n\n"
    forces = read_scenario_text(BRITISH + rule + GERMAN, RAPID_FIRE).scenario.forces
    assert [{unit.hidden for unit in force.units} for force in forces] == [{True}, {False}]


@pytest.mark.parametrize(
    "text",
    [
        f"{BRITISH}{GERMAN}German briefing\nThe British tanks arrive on turn 3, probably by road.",
        f"{BRITISH}{GERMAN}German briefing\nThe British infantry are poor.",
        f"{BRITISH}Special rules\nThe Tigers may arrive on turn 4, or so you hear.\n\n{GERMAN}",
    ],
)
def test_what_one_side_is_told_of_the_other_changes_neither(text):
    told, plain = (read_scenario_text(e, RAPID_FIRE).scenario for e in (text, BRITISH + GERMAN))
    assert [force.units for force in told.forces] == [force.units for force in plain.forces]


def test_it_does_not_make_a_private_section_public():
    rules = "Special rules\nThe Shermans may enter from turn 3, by any road.\nThe ford is mined."
    scenario = read_scenario_text(BRITISH + GERMAN + rules, RAPID_FIRE).scenario
    assert (scenario.briefing, "mined" in scenario.forces[1].side.briefing) == ("", True)


def test_it_may_name_troops_by_the_last_word_of_their_name():
    text = "2 Knights\n2 Town militia\n\nThe militia are still on the road and arrive on turn 3."
    assert [unit.arrives for unit in army(text)] == [None, None, 3, 3]


def test_those_who_start_in_sangars_are_dug_in():
    text = "1st Bn\nHQ 6 figs\nMMG 3 crew\n6pdr 3 crew\nThe gunners and the MGs start in sangars."
    (unit,) = units(text)
    assert [each.dug_in for each in unit.elements] == [False, True, True]


def test_hiding_that_may_be_a_weapons_alone_is_asked_about():
    reading = read_text("1st Bn\n  A Coy: 8 figs, MMG (3 crew) hidden\n  B Coy: 8 figs", RAPID_FIRE)
    assert [remark.line for remark in reading.problems if "whole line" in remark.text] == [2]
