"""What players write when they are in a hurry. These lists are our own."""

import pytest

from fusilier.rosters import read_text
from support.lists import COMBAT_HQ, IMPETUS, RAPID_FIRE, STEEL, elements, flagged, strengths, units


@pytest.mark.parametrize(
    "text",
    [
        "Tank Coy (3) Sherman",
        "Tank Sqn (3 models): Sherman",
        "A Sqn (3 tanks) Sherman",
        "A Sqn, 3 tanks, Sherman",
    ],
)
def test_a_model_that_is_named_last_is_what_was_counted(text):
    assert [(each.name, each.strength) for each in elements(text)] == [("Sherman", 3)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Battery: 2 guns, 25pdr, 8 crew", [[4, 4]]),
        ("AT Platoon (2 guns) 6pdr + carriers", [[3, 1, 3, 1]]),
        ("A Sqn: 3 tanks: Sherman, Sherman, Firefly", [[1, 1, 1]]),
        ("A Sqn: 3 x Sherman (2 x 75mm, 1 x Firefly)", [[2, 1]]),
        ("A Sqn: 4 Shermans - one of them a Firefly", [[3, 1]]),
        ("4 Shermans, one is HQ", [[4]]),
        ("2 x 81mm mortar (2 x 3 crew)", [[3, 3]]),
        ("Bn: HQ 4 figs, MMG, 82mm", [[4, 3, 3]]),
        ("Bn: HQ 4 figs, PaK 40, 81mm", [[4, 3, 3]]),
        ("Bn: HQ 4 figs, mortar, 81mm, 2 crew", [[4, 2]]),
        ("Bn: HQ 4 figs, AT gun, 57mm, 2 crew", [[4, 2]]),
        ("I/752\n HQ    CO+3\n 1     8\n 2     7\n 4     MMG+3", [[4, 8, 7, 3]]),
        ("2 Tigers\n2 StuGs\n\nCheers, Phil", [[2], [2]]),
        ("2 MMG teams - 6 figs", [[3, 3]]),
        ("2 squadrons, 3 Shermans per squadron", [[3], [3]]),
        ("3 x 13/18 Hussars Shermans", [[3]]),
        ("8 x 20mm Paras", [[8]]),
        ("A Coy 8 x 28mm figs", [[8]]),
        ("3 Cromwells (proxied by Shermans)", [[3]]),
        ("1 x 6pdr & Loyd (4)", [[4, 1]]),
        ("A/B/C Coy: 8 figs each", [[8, 8, 8]]),
        ("1/2/3 Coy 10 figs each", [[10, 10, 10]]),
        ("1st, 2nd & 3rd Kp (8 figs)", [[8, 8, 8]]),
        ("1st Bn: 25 figs (HQ 6, 2 x 8, MMG (3))", [[6, 8, 8, 3]]),
        ("1/4 Essex - HQ 6 figs - 2 coys of 8 - MMG", [[6, 8, 8, 3]]),
    ],
)
def test_each_figure_and_vehicle_is_counted_once(text, expected):
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), flagged(reading)) == (expected, [])


def test_a_command_tank_is_of_the_same_model():
    panthers, command = elements("5 Panthers incl. command tank")
    assert (panthers.strength, command.strength) == (4, 1)
    assert (command.gun, command.armour) == (panthers.gun, panthers.armour)


def test_ships_fire_from_off_the_table():
    found = units('Naval gunfire: 2 x 6" guns, FOB (2 figs)')
    assert [unit.off_table for unit in found] == [True, False]


@pytest.mark.parametrize(
    "said", ["must withdraw on turn 6", "(withdraw turn 8)", ", may not move until turn 3", "T4"]
)
def test_a_turn_that_may_be_no_arrival_sets_none_and_is_flagged(said):
    reading = read_text(f"2 Tigers {said}", RAPID_FIRE)
    assert ([unit.arrives for unit in reading.force.units], bool(flagged(reading))) == (
        [None],
        True,
    )


@pytest.mark.parametrize(
    ("game", "text", "expected", "said"),
    [
        (STEEL, "Tiger - on a 6 from turn 2", [[1]], "“on a 6” is not understood"),
        (COMBAT_HQ, "Tiger (arrives on a 6)", [[1]], "on a 6” is not understood"),
        (RAPID_FIRE, "1 Tiger (replace with Panther if you like)", [[1]], "not understood"),
        (RAPID_FIRE, "Sherman 1-3", [[1]], "not read as a count"),
        (RAPID_FIRE, "2 troops: 6 Shermans", [[6], [6]], "is given all 6 vehicles"),
        (RAPID_FIRE, "2 coys - 16 figs", [[16, 16]], "if they share it"),
        (RAPID_FIRE, "1st Bn: HQ 8 figs (elite), B Coy 7 figs", [[8, 7]], "one quality"),
        (RAPID_FIRE, "2 Tigers + 3 StuGs, hidden", [[2], [3]], "not that of the whole line"),
        (RAPID_FIRE, "2 Tigers, 3 StuGs (all arrive turn 3)", [[2], [3]], "the whole line"),
        (STEEL, "2 Shermans per player", [[1, 1]], "not for each player"),
        (COMBAT_HQ, "3 Coy (2 pl each)", [[1, 1]], "if it is a count"),
    ],
)
def test_what_may_be_said_of_more_or_of_fewer_is_flagged(game, text, expected, said):
    reading = read_text(text, game)
    assert strengths(reading.force) == expected
    assert said in flagged(reading)[0].text


@pytest.mark.parametrize(
    ("game", "text", "count"),
    [
        (COMBAT_HQ, "6 Infantry + 3 trucks", 9),
        (STEEL, "Rifle platoon (3 sections, each rifle group + Bren group)", 6),
    ],
)
def test_what_goes_with_several_is_neither_lost_nor_multiplied(game, text, count):
    assert len(elements(text, game)) == count


def test_ancient_counts_may_end_the_entries_of_one_line():
    assert len(units("Legionaries 4, Auxilia 2, Archers 1", IMPETUS)) == 7
    assert "“x4”" in read_text("Legionaries 4, Auxilia 2", IMPETUS).problems[0].text
    assert not read_text("Hoplites 1\nHoplites 2\n2 Peltasts", IMPETUS).problems


@pytest.mark.parametrize(
    ("text", "expected", "asked"),
    [
        ("KG: 1 Tiger, 2 Panthers and, from turn 4, 3 StuGs", [(3, None), (3, 4)], False),
        ("KG: 1 Tiger, 2 Panthers; turn 4: 3 StuGs", [(3, None), (3, 4)], False),
        ("KG: 1 Tiger. Turn 4: 2 StuGs. Turn 6: 3 Panthers", [(1, None), (2, 4), (3, 6)], False),
        ("Tanks - turn 2: 2 Tigers, 1 StuG", [(3, 2)], False),
        ("KG: 1 Tiger. Turn 4: 2 StuGs, 3 Panthers (turn 6)", [(1, None), (2, 4), (3, 6)], False),
        ("2 Tigers, from turn 3, 1 StuG, from turn 5", [(2, 3), (1, 5)], False),
        ("KG: 1 Tiger, 2 Panthers, from turn 4, 3 StuGs", [(3, None), (3, 4)], True),
        ("KG: 1 Tiger, 2 Panthers, arriving turn 4, 3 StuGs", [(4, None), (2, 4)], True),
    ],
)
def test_an_arrival_in_the_middle_of_a_line_is_not_said_of_all_of_it(text, expected, asked):
    reading = read_text(text, RAPID_FIRE)
    assert [(unit.strength, unit.arrives) for unit in reading.force.units] == expected
    assert bool(flagged(reading)) == asked


def test_a_brigades_headquarters_stays_with_its_tanks():
    (brigade,) = units("Armoured Brigade\nBrigade HQ (Crusader)\n3 x Grant", COMBAT_HQ)
    assert len(brigade.elements) == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Elite: 2 Tigers. Poor: 3 Panzer III", [(2, "elite"), (3, "poor")]),
        ("Tiger and Panther, both elite", [(1, "elite"), (1, "elite")]),
        ("Tiger and 2 Panthers, both elite", [(1, "average"), (2, "elite")]),
    ],
)
def test_a_quality_reaches_those_that_it_is_said_of(text, expected):
    assert [(unit.strength, unit.quality) for unit in units(text)] == expected


def test_models_with_no_number_count_nothing():
    assert [each.strength for each in elements("Tank Sqn (models): Sherman")] == [1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("WN20: 50mm AT (3 crew), MMG (2 crew), 8 figures in trenches", [[8, 3, 2]]),
        ("AT Rifle Company - 2 x PTRD (4 figures)", [[2, 2]]),
        ("Mortar Platoon: M21", [[1]]),
        ("Bn: HQ: CO+4 in M3, 2 Coys of 9 [2 x 110]", [[5, 1, 9, 9]]),
        ("Infantry Bn (HQ:6, 2x Coy:8, Mtr:3)", [[6, 8, 8, 3]]),
        ("2 Companies, each of 9 figs with bazooka and MMG, in trucks", [[9, 1, 9, 1]]),
        ("2 Companies of 9 figs, each with bazooka and MMG", [[9, 9]]),
        ("KG Weber\nHQ: CO + 3\n1 Kp: 8 figs\n4 Kp: MMG (3), 81mm (2)", [[4, 8, 3, 2]]),
        ("Elements of 736 Grenadier Regiment\nWN20: 8 figs", [[8]]),
    ],
)
def test_a_hand_outs_line_comes_to_what_it_says(text, expected):
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), flagged(reading)) == (expected, [])


def test_a_corporals_rifles_are_men_and_no_stands():
    assert [each.strength for each in elements("1 Section: Cpl + 6 rifles", STEEL)] == [7]


def test_a_battalion_of_a_regiment_heads_its_table():
    text = "BRITISH\n1st Battalion The Suffolk Regiment (Elite)\nUnit\tFigs\tWeapons\tTransport\n"
    (unit,) = units(f"{text}HQ\tCO + 5\tPIAT\tCarrier\nA Company\t8\nB Company\t8")
    assert (unit.name, unit.quality) == ("1st Battalion The Suffolk Regiment", "elite")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bn: A Coy 8 + B Coy 7 = 15 figs", [[8, 7]]),
        ("Bn: HQ (6) + A Coy (8) + 2 MMG (6) = 20", [[6, 8, 3, 3]]),
        ("Sherman qty 3", [[3]]),
        ("Sherman, quantity: 3", [[3]]),
    ],
)
def test_a_sum_is_not_added_and_a_quantity_is(text, expected):
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), flagged(reading)) == (expected, [])


def test_what_is_passed_over_does_not_give_the_type():
    (chosen,), (plain,) = elements("3 Stuarts instead of Churchills"), elements("3 Stuarts")
    assert chosen == plain


def test_half_a_count_is_flagged():
    assert "not read as a count" in read_text("1.5 x Rifle Coy", RAPID_FIRE).problems[0].text


def test_bodies_with_no_name_are_groups():
    found = units("2 x (HQ + 3 Infantry)", COMBAT_HQ)
    assert [unit.name for unit in found] == ["Group 1", "Group 2"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stuart; 2 x PaK 40 + 3 crew", [[1], [3, 3]]),
        ("1st Bn: 2 companies: 6 figs, 2 x Tiger", [[6, 6, 2]]),
        ("1st Bn: 2 companies (6 figs) with Bren, FOO (2 figs)", [[6, 6, 2]]),
        ("1st Bn: HQ - 8 figs, Pioneers 8 figs", [[8, 8]]),
        ("1st Bn: HQ - 7 figs, 2 x 6pdr", [[7, 3, 3]]),
        ("1st Bn: A Coy - 6 figs; 2 x PaK 40 + 3 crew", [[6, 3, 3]]),
        ("1st Bn: HQ 4 figs, B Coy (6 figs) with Bren, Recce Platoon 5 figs", [[4, 6, 5]]),
        ("AT Platoon: 6 figs, 2 x 6pdr", [[6]]),
        ("2 x Rifle Coy: 8 figs, 1 half-track", [[8, 1], [8, 1]]),
        ("Pioneers: 8 figs, A Coy 8 figs", [[8], [8]]),
    ],
)
def test_what_follows_a_body_on_its_line_is_not_lost_in_it(text, expected):
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), flagged(reading)) == (expected, [])


def test_a_weapon_after_several_companies_may_be_each_ones():
    assert "write “each”" in read_text("3 Coys (8 figs), PIAT", RAPID_FIRE).problems[0].text


@pytest.mark.parametrize(
    ("game", "text", "count"),
    [
        (COMBAT_HQ, "PIAT teams x3 | Panzer IV x3", 6),
        (COMBAT_HQ, "2 Panzer IV (turn 3) | 3 MMGs", 5),
        (COMBAT_HQ, "3 x Shermans + 2 x Mortars", 5),
        (STEEL, "7 Platoon: PaK 40 x4. Infantry x3", 7),
        (IMPETUS, "Knights: 3. Heavy cavalry: 2", 5),
        (IMPETUS, "Crossbowmen x3 | Warband x3 (general) | Knights x2", 8),
    ],
)
def test_any_mark_parts_two_counted_entries(game, text, count):
    assert len(elements(text, game)) == count


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1st Bn: 5 + 8 + 8 + 7", [5, 8, 8, 7]),
        ("1st Bn (8+8+8)", [8, 8, 8]),
        ("1st Bn: HQ 6 + 8 + 8", [6, 8, 8]),
        ("1st Bn: CO + 7 + 9 + 9", [8, 9, 9]),
    ],
)
def test_each_term_of_a_battalions_sum_is_an_element(text, expected):
    reading = read_text(text, RAPID_FIRE)
    assert (strengths(reading.force), flagged(reading)) == ([expected], [])


def test_a_small_term_of_a_battalions_sum_is_asked_about():
    reading = read_text("1st Bn: 8 + 8 + 3", RAPID_FIRE)
    assert strengths(reading.force) == [[8, 8, 3]]
    assert "armed with" in reading.problems[0].text


@pytest.mark.parametrize(
    ("text", "expected"), [("Section: Bren + 7 rifles", [8]), ("Squad: MG42 + 8 rifles", [8, 1])]
)
def test_a_sections_rifles_are_its_men(text, expected):
    assert strengths(read_text(text, STEEL).force) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "2 batteries each 2 x 25pdr + FOO",
        "2 batteries of 2 x 25pdr, one FOO each",
        "2 platoons (2 x 25pdr each)\n\nFOO\n\nFOO",
        "A Battery: 2 x 25pdr\n\nB Battery: 2 x 25pdr\n\n2 x FOO",
        "2 x battery:\n  2 x 25pdr\n  FOO",
        "2 x battery (2 x 25pdr each)\n\nFOO (2 figs)\n\nFOO (2 figs)",
    ],
)
def test_each_of_several_batteries_has_its_own_observer(text):
    force = read_text(text, RAPID_FIRE).force
    assert strengths(force)[:2] == [[3, 3], [3, 3]]
    assert [unit.battery for unit in force.units[2:]] == [unit.id for unit in force.units[:2]]


def test_observers_that_part_are_each_named_in_the_singular():
    found = units("A Battery: 2 x 25pdr\n\nB Battery: 2 x 25pdr\n\n2 FOO parties")
    assert [unit.name for unit in found[2:]] == ["FOO party 1", "FOO party 2"]


@pytest.mark.parametrize(
    ("text", "works", "garrison"),
    [
        ("1 x pillbox with MMG (3 crew)", 1, [3]),
        ("2 bunkers: 2 x MMG", 2, [3, 3]),
        ("2 x MMG in 2 pillboxes", 2, [3, 3]),
        ("3 x pillbox (4 figs each)", 3, [4, 4, 4]),
        ("3 pillboxes, each with an MMG (3 crew)", 3, [3, 3, 3]),
        ("2 bunkers with 2 MMGs (3 crew each)", 2, [3, 3]),
        ("2 x bunker:\n  MMG (3 crew)\n  Rifle section (4 figs)", 2, [3, 4]),
    ],
)
def test_counted_bunkers_are_kept_and_their_garrisons_are_dug_in(text, works, garrison):
    force = read_text(text, RAPID_FIRE).force
    assert ([each.count for each in force.side.works], strengths(force)) == ([works], [garrison])
    assert all(element.dug_in for element in force.units[0].elements)


def test_none_of_a_gun_is_left_out_though_it_has_tows():
    reading = read_text("3 Shermans\n0 x 6pdr + 3 Loyd carriers", RAPID_FIRE)
    assert "“6pdr” is left out: there are none of it." in [each.text for each in reading.problems]


@pytest.mark.parametrize("letters", ["A,B and C", "A,B,C", "a,b and c", "1,2 and 3"])
def test_a_run_of_companies_needs_no_spaces(letters):
    (unit,) = units(f"1st Bn\n{letters} coys 8 figs each")
    assert [each.strength for each in unit.elements] == [8, 8, 8]


def test_letters_may_follow_their_companies_before_a_strength():
    (unit,) = units("1st Bn\nCompanies A, B, C of 8 figs")
    assert [each.strength for each in unit.elements] == [8, 8, 8]


def test_four_wheel_drive_is_no_count():
    assert [each.strength for unit in units("Jeep 4x4") for each in unit.elements] == [1]
