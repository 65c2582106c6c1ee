"""A body and the things that it is made of are not both fielded, and no key is a unit."""

import pytest

from fusilier.rosters import read_text
from support.lists import (
    COMBAT_HQ,
    RAPID_FIRE,
    STEEL,
    army,
    elements,
    lines_saying,
    strengths,
    units,
)

TABLE = "Unit      Qty   Reaction   Firepower\nT-34/85    2       6           7\n"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("From turn 5: StuG Abteilung (elite), 2 StuG IIIG", [2]),
        ("Turn 5: Tank Company, 4 Shermans", [4]),
        ("Turn 5: Sherman troop, 2 Stuarts", [1, 2]),
        ("Turn 5: Rifle Company, 4 Shermans", [8, 4]),
        ("Turn 5: 2nd Bn, HQ and two companies", [4, 8, 8]),
        ("Off table: Field Battery, 2 x 25pdr", [3, 3]),
        ("1st Panzer Company\t3\tPz III J", [3]),
        ("A Sqn - 3 - Sherman", [3]),
        ("1st Company\t8\tT-34", [8, 1]),
        ("Field battery (2 guns), observer with 1st Bn HQ", [3, 3, 2]),
    ],
)
def test_a_body_is_what_follows_it(line, wanted):
    assert [each.strength for each in elements(line)] == wanted


def test_a_title_that_names_its_game_is_no_battalion():
    text = "My Scottish battalion for Rapid Fire (mostly metal)\n\n1st Bn\nHQ 5 figs\nA Coy 8 figs"
    assert strengths(read_text(text, RAPID_FIRE).force) == [[5, 8]]


def test_those_who_do_not_arrive_until_a_turn_arrive_on_it():
    read = units("3 Shermans\n2 Stuarts\nThe Stuarts do not arrive until turn 3.")
    assert [unit.arrives for unit in read] == [None, 3]


@pytest.mark.parametrize(
    "text",
    [
        "A Squadron: 2 Mk VIb, MG only, fast",
        "Stats given as Reaction / Firepower / Anti-tank\n\n2 Mk VIb",
        "2 CV-35\n\nAll Italian vehicles have poor reliability.",
    ],
)
def test_words_about_tanks_add_no_stand(text):
    assert [each.kind for each in elements(text, COMBAT_HQ)] == ["armour", "armour"]


@pytest.mark.parametrize("joint", ["forming", "as"])
def test_bases_may_form_large_units(joint):
    read = army(f"4 FP Phalangites, pike, {joint} 2 large units")
    assert [len(unit.elements) for unit in read] == [2, 2]


def test_a_lined_up_table_may_have_several_lines_above_it():
    text = f"Handout 2\n(for Thursday)\nCommand Dice 7, morale 12\n2 x SU-76\n\n{TABLE}"
    reading = read_text(text, COMBAT_HQ)
    listed, tabled = reading.force.units
    assert [each.name for each in listed.elements] == ["SU-76 A", "SU-76 B"]
    assert [each.reaction for each in tabled.elements] == [6, 6]
    assert reading.force.side.command_dice == 7


@pytest.mark.parametrize("name", ['3A "Bramble"', "3B Bodkin", "3C “Big Bertha”"])
def test_a_call_sign_before_a_name_counts_nothing(name):
    assert len(elements(f"{name} - Sherman 75mm", STEEL)) == 1


def test_a_number_before_a_bodys_vehicles_is_its_strength():
    carriers = read_text("Carrier Pl\t4\t2 Universal Carriers", RAPID_FIRE)
    tanks = read_text("Tank Coy\t3\t2 Shermans, 1 Firefly", RAPID_FIRE)
    assert (strengths(carriers.force), strengths(tanks.force)) == ([[4, 2]], [[2, 1]])
    assert lines_saying("taken as its total", tanks.problems) == [1]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("1st Bn\nA Coy 8 figs\nLt Col Orme, CO", [[8, 1]]),
        ("1st Bn\n(HQ = 6, A Coy = 8, B Coy = 7)", [[6, 8, 7]]),
        ("1st Bn: Lt Col Orme, 2 companies of 8 figs, 3 Shermans", [[8, 8], [3]]),
        ("1st Bn\nA Coy: 10 figs not including MMG (3 crew)", [[10, 3]]),
        ("Turn 3:\n  A Battery: 2 x 25pdr\n  2 Quads\n  FOO", [[3, 3, 2], [2]]),
        ("FOO (105mm battery)", [[2], [3]]),
        ('2 x AEC towing 2 x 5.5" guns', [[3, 3]]),
    ],
)
def test_what_only_looks_like_a_note_is_fielded(text, wanted):
    assert strengths(read_text(text, RAPID_FIRE).force) == wanted


def test_a_counted_mg_is_a_stand_whatever_follows_it():
    assert len(elements("A Coy: 3 rifle stands, 1 MG only", COMBAT_HQ)) == 4


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Observer. 1 fig", [[1]]),
        ("Det. 7th RTR\n2 x Matilda II", [[2]]),
        ("Unit\tFigs\tKit\tMorale\nBn HQ\t6\tCO\tRegular\nA Coy\t8\tLMG\tRegular", [[6, 8]]),
    ],
)
def test_a_stop_or_a_header_parts_no_unit(text, wanted):
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), reading.problems) == (wanted, ())


def test_a_guns_portee_is_no_second_gun():
    assert [len(each.weapons) for each in elements("A/T Pl: 6pdr, 3 crew, portee")] == [1, 0]


def test_a_sentence_about_an_arrival_takes_no_quality_from_the_last():
    text = "On the left is a column (poor): leader plus 20 figures.\nThree T-26s arrive on turn 4."
    assert [unit.quality for unit in units(text)] == ["poor", "average"]


@pytest.mark.parametrize(("row", "wanted"), [("(4/3/6)", (4, 3, 6)), ("(3/5/-), fast", (3, 5, 0))])
def test_a_row_of_figures_rates_a_stand(row, wanted):
    reading = read_text(f"A13 {row}", COMBAT_HQ)
    (tank,) = reading.force.units[0].elements
    assert ((tank.reaction, tank.firepower, tank.anti_tank), reading.problems) == (wanted, ())


def test_a_scale_or_a_date_rates_no_stand():
    read = elements("Sherman, 1/76\nSherman (6/44)", COMBAT_HQ)
    assert [(each.reaction, each.firepower) for each in read] == [(6, 7), (6, 7)]
