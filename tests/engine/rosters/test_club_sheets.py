"""Sheets that a club made for itself, with its own columns and layout."""

import pytest
from openpyxl import Workbook

from fusilier.rosters import read_roster, read_text
from support.lists import COMBAT_HQ, IMPETUS, RAPID_FIRE, STEEL, elements, strengths, units


@pytest.mark.parametrize(
    ("game", "text", "expected"),
    [
        (
            RAPID_FIRE,
            "Unit,HQ,A Coy,B Coy,MMG\n1st Bn,5,8,7,3\n2nd Bn,4,8,,0",
            [[5, 8, 7, 3], [4, 8]],
        ),
        (RAPID_FIRE, "Unit\tSherman\tStuart\nA Sqn\t3\t1\nRecce\t-\t2", [[3, 1], [2]]),
        (RAPID_FIRE, "Unit,Figures\n1st Bn,\nHQ,5\nA Coy,8\nA Sqn,\nSherman,3", [[5, 8], [3]]),
        (
            RAPID_FIRE,
            "| Unit | Figs |\n|---|---|\n| **Buffs** | |\n| HQ | 5 |\n| A | 8 |",
            [[5, 8]],
        ),
        (RAPID_FIRE, '"Unit,Bases";\n"1st Bn,";\n"HQ,2";\n"A Coy,4";', [[4, 8]]),
        (RAPID_FIRE, 'Mine\n"HQ","Unit","A Coy"\n"5.0","1st Bn","8"\n5,Total,8', [[5, 8]]),
        (RAPID_FIRE, "Unit,Quality,HQ,A Coy\n1st Bn,elite,5,7", [[5, 7]]),
        (RAPID_FIRE, "Unit,Figures,Losses\nLoamshires,,\nHQ,5,0.0\nA Coy,8.0,2.0", [[5, 6]]),
        (RAPID_FIRE, "Unit,Figures\nA Coy,\nB Coy,7", [[8], [7]]),
        (RAPID_FIRE, "No,Description,Crew,Gun\n3,Sherman,5,3\n2,6pdr,4,3", [[3], [4, 4]]),
        (RAPID_FIRE, "Unit,Bases\nA Coy,3\nSherman,2", [[6], [2]]),
        (RAPID_FIRE, "Unit,Vehicles,Figures\nRecce,2 x Dingo,\nMotor Coy,Lorry,8", [[2], [8, 1]]),
        (RAPID_FIRE, "Item,Number,Points,Total\nSherman,3,40,120", [[3]]),
        (COMBAT_HQ, "Battalion,Company,Stands\n1st Bn,A Coy,2\n,B Coy,1", [[1, 1, 1]]),
        (IMPETUS, "Troops,Bases,Type,VBU\nKnights,2,CP,7\nArchers,1,T,3", [[7], [7], [3]]),
    ],
)
def test_what_it_comes_to(game, text, expected):
    reading = read_text(text, game)
    assert (strengths(reading.force), reading.problems) == (expected, ())


def test_a_grids_other_cells_are_read_or_flagged():
    reading = read_text("Unit,Quality,HQ,A Coy\n1st Bn,elite,5,8\n2nd Bn,poor,4,lots", RAPID_FIRE)
    assert [unit.quality for unit in reading.force.units] == ["elite", "poor"]
    assert [(each.line, "“lots”" in each.text) for each in reading.problems] == [(3, True)]


def test_a_sheet_that_rates_its_rows_is_no_grid():
    (tank,) = elements("Name,Gun,Armour,MG,Mortar\nSherman,2,B,2,1")
    assert (tank.name, tank.gun, tank.armour) == ("Sherman", 2, "B")


def test_a_grid_in_a_workbook(tmp_path):
    book = Workbook()
    for row in (["Brigade"], [], ["Unit", "HQ", "A Coy"], ["1st Bn", 5, 8], ["2nd Bn", 4, None]):
        book.active.append(row)
    book.save(tmp_path / "grid.xlsx")
    force = read_roster(tmp_path / "grid.xlsx", RAPID_FIRE).force
    assert [(unit.name, unit.strength) for unit in force.units] == [("1st Bn", 13), ("2nd Bn", 4)]


@pytest.mark.parametrize(
    "text",
    [
        "Unit,Start,Current\nA Coy,8,6",
        "Unit,Figures,Left\nA Coy,8,6",
        "Unit,Figures,Casualties\nA Coy,8,2",
    ],
)
def test_losses_from_an_earlier_game(text):
    assert [(each.strength, each.full) for each in elements(text)] == [(6, 8)]


def test_more_losses_than_figures_are_flagged():
    reading = read_text("Unit,Figures,Casualties\nA Coy,8,9", RAPID_FIRE)
    assert (strengths(reading.force), "are not taken" in reading.problems[0].text) == ([[8]], True)


def test_a_player_and_his_transport():
    (unit,) = units("Unit,Element,Men,Transport,Player\n1st Bn,HQ,5,Jeep,Ann\n,A Coy,8,2 lorries,")
    assert unit.command == "Ann"
    assert [(e.strength, e.rides) for e in unit.elements] == [(5, 2), (1, None), (8, 4), (2, None)]


def test_one_cell_lists_several_weapons():
    (company,) = elements('Unit,Men,Weapons\nA Coy,9,"2 x Bren, PIAT + 2"" mortar"')
    assert [each.kind for each in company.weapons] == ["mg", "mg", "hand-held", "mortar"]


def test_several_weapons_that_share_a_rating_are_flagged():
    reading = read_text("Unit,Men,Weapon,Weapon rounds\nA Coy,9,Bren + PIAT,2", RAPID_FIRE)
    assert "is taken as one weapon" in reading.problems[0].text


def test_notes_may_name_a_rows_vehicle():
    text = "Unit,Figs,Notes\n1st Bn,,\nHQ,5,jeep\n4/7 RDG,,\nA Sqn,3,Sherman\nB Sqn,1,Firefly"
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), reading.problems) == ([[5, 1], [3, 1]], ())
    assert all(each.armour for each in reading.force.units[1].elements)


def test_a_general_is_found_in_a_rows_name():
    text = "Unit,Type,VBU\nGeneral + cavalry,CM,4\nGeneral's bodyguard,CP,6\nPike,FP,4"
    assert [unit.general for unit in read_text(text, IMPETUS).force.units] == [True, False, False]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Formation;Troops;No\nI/916;HQ;6\nI/916;Grenadier Coy x3;8", [[6, 8, 8, 8]]),
        ("Name,Qty\nMotor Coy,10\nRifle Coy,2\nOfficers,2\nHQ,1", [[10], [8, 8], [2], [4]]),
        ("Unit,Element,Qty,Figures\nTanks,Sherman,3,3", [[3]]),
        (
            ",1st Bn,2nd Bn,Total\nHQ,5,4,9\nA Coy,8,7,15\nMMG,3,,3\nTotal,16,11,27",
            [[5, 8, 3], [4, 7]],
        ),
        ('Unit,Composition\n1st Bn,"HQ (5), 2 x Coy (8)"\nA Sqn,3 Shermans', [[5, 8, 8], [3]]),
        ("| Unit | Contents |\n|---|---|\n| A Sqn | 3 Shermans, 1 Firefly |", [[3, 1]]),
        ('Unit,Equipment,Quality\nA Sqn,"3 Shermans, 1 Firefly",Elite', [[3, 1]]),
        ("Turn,Unit,Troops\n1,1st Bn,HQ + 2 companies\n,,2 x MMG", [[4, 8, 8, 3, 3]]),
        ("Unit,Troops\n1st Bn,HQ\n1st Bn,2 x MMG", [[4, 3, 3]]),
    ],
)
def test_counts_and_contents(text, expected):
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), reading.problems) == (expected, ())


@pytest.mark.parametrize("title", ["Composition", "Element"])
def test_a_column_of_arrivals_may_say_start_or_off_table(title):
    text = f"Unit,{title},Arrives\nA,3 Shermans,Start\nB,2 Stuarts,3\nC,2 x 25pdr,Off table"
    reading = read_text(text, RAPID_FIRE)
    places = [(unit.arrives, unit.off_table) for unit in reading.force.units]
    assert (places, reading.problems) == ([(None, False), (3, False), (None, True)], ())


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Unit,Element,No\n1st Bn,HQ,6\n1st Bn,MMG,3", "not as its crew"),
        ("Unit,Element,Qty,Figures\n1st Bn,Rifle Coy,3,24", "each of the 3 is given 24"),
        ("Unit,Element,Figures,Turn\n1st Bn,A Coy,8,\n,B Coy,8,2", "only this row"),
        ("Name,Qty\nShermans (1 Firefly),4", "only some of it"),
    ],
)
def test_what_a_row_may_not_mean_is_flagged(text, said):
    (problem,) = read_text(text, RAPID_FIRE).problems
    assert said in problem.text


def test_an_ancient_command_in_one_cell():
    text = 'Command,Troops\nLeft,"2 Knights, 1 Archers"\nRight,1 Spearmen'
    units = read_text(text, IMPETUS).force.units
    assert [unit.command for unit in units] == ["Left", "Left", "Left", "Right"]


@pytest.mark.parametrize(
    ("game", "text", "expected"),
    [
        (RAPID_FIRE, "Vehicle,Qty,Gun\nSherman,3,3", [[3]]),
        (RAPID_FIRE, "Unit,Element,Figures\n1st Bn,A-C Coys,8", [[8, 8, 8]]),
        (RAPID_FIRE, "Unit,Element,Figures\nGuns,25pdr x2,4", [[4, 4]]),
        (RAPID_FIRE, "Unit,Figs\nA Coy (in trucks),8\n6pdr + carrier,3", [[8, 1], [3, 1]]),
        (IMPETUS, "Unit,Figures\nHoplites,24\nSlingers,8", [[5], [2]]),
        (IMPETUS, "Troop type,Taken\nKnights,2", [[7], [7]]),
    ],
)
def test_what_its_names_say(game, text, expected):
    reading = read_text(text, game)
    assert (strengths(reading.force), reading.problems) == (expected, ())


def test_a_units_name_may_rate_it_and_say_when_it_comes():
    text = "Unit,Element,Figures\n1st Bn (Elite),HQ,5\n2nd Bn - turn 3,HQ,5"
    units = read_text(text, RAPID_FIRE).force.units
    assert [(u.quality, u.arrives) for u in units] == [("elite", None), ("average", 3)]


def test_a_column_outranks_a_units_name():
    text = "Unit,Element,Figures,Quality\n1st Bn (Elite),HQ,5,poor"
    reading = read_text(text, RAPID_FIRE)
    assert ([u.quality for u in reading.force.units], reading.problems) == (["poor"], ())


def test_a_units_name_may_count_it():
    reading = read_text("Unit,Element,Figures\n2 x Rifle Bn,A Coy,8", RAPID_FIRE)
    assert strengths(reading.force) == [[8], [8]]
    assert "2 times over" in reading.problems[0].text


def test_a_section_with_a_piat_is_no_piat_team():
    text = 'Platoon,Section,Men,Weapons\n1 Pl,1 Section,10,"Bren, PIAT"'
    (platoon,) = read_text(text, STEEL).force.units
    assert [piece.kind for piece in platoon.elements] == ["rifle-group", "at-rocket"]


@pytest.mark.parametrize("title", ["Kit", "Equipment", "Weapons", "Support weapons"])
def test_a_column_of_kit_may_hold_vehicles_beside_weapons(title):
    rows = "1st Bn,1 Coy,8,Panzerfaust + truck\n3rd Tank Regt,Medium Coy,,3 x Turan I"
    reading = read_text(f"Unit,Element,Figs,{title}\n{rows}", RAPID_FIRE)
    assert strengths(reading.force) == [[8, 1], [3]]
    assert [len(unit.elements[0].weapons) for unit in reading.force.units] == [1, 2]
    assert not reading.problems


def test_a_last_column_of_the_player_s_own_numbers_counts_no_lorries():
    rows = ["Unit\tFigs\tWeapons / vehicles\tBox", "A Coy\t8\tlorry\t3", "B Coy\t7\tlorry\t4"]
    reading = read_text("\n".join(rows), RAPID_FIRE)
    assert [e.strength for unit in reading.force.units for e in unit.elements] == [8, 1, 7, 1]
    assert [(each.line, "“Box”" in each.text) for each in reading.problems] == [(1, True)]


@pytest.mark.parametrize("cell", ["25pdr (off table)", "25pdr off table", "25pdr - off table"])
def test_what_ends_a_cell_of_weapons_is_said_of_its_row(cell):
    (unit,) = units(f"Unit,Element,Strength,Weapons\nBattery,Gun,4,{cell}\n")
    assert (unit.off_table, [each.name for each in unit.elements[0].weapons]) == (True, ["25pdr"])


def test_a_sentence_after_a_title_is_no_part_of_the_name():
    sheet = "Kharkov 43. The figures are my own best guess.\nUnit\tFigures\nA Coy\t8\n"
    assert read_text(sheet, RAPID_FIRE).force.side.name == "Kharkov 43"


def test_what_a_cell_of_weapons_denies_is_not_set():
    assert units("Unit,Figures,Weapons\nA Coy,8,PIAT (not elite)\n")[0].quality == "average"


def test_a_pilum_may_stand_among_the_weapons():
    reading = read_text("Name,Type,VBU,Weapon\nFirst cohort,FP,6,pilum\n", IMPETUS)
    assert (reading.force.units[0].throws, reading.problems) == ("pilum", ())


def test_a_row_that_is_filled_only_beyond_the_header_is_asked_about():
    reading = read_text("Unit,Figures\nA Coy,8\n,,,spare\n", RAPID_FIRE)
    assert (strengths(reading.force), [each.line for each in reading.problems]) == ([[8]], [3])
