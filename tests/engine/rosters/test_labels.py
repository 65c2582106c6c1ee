"""What opens a line or a block only to name what follows, and adds nothing itself."""

import pytest

from fusilier.rosters import read_text
from support.lists import COMBAT_HQ, RAPID_FIRE, STEEL, lines_saying, strengths, units


def named(text, game=RAPID_FIRE):
    return [(unit.name, len(unit.elements)) for unit in units(text, game)]


@pytest.mark.parametrize(
    ("arm", "gun"), [("Flak", "Bofors"), ("AA", "Bofors"), ("Anti-tank", "6pdr"), ("AT", "6pdr")]
)
@pytest.mark.parametrize("quality", ["", " (average)"])
def test_an_arm_over_its_gun_is_no_second_gun(arm, gun, quality):
    assert named(f"{arm}{quality}\n1 x {gun} + 3 crew") == [(arm, 1)]


@pytest.mark.parametrize(
    ("line", "made"), [("Shermans: 3 x Sherman V, 1 Firefly", [3, 1]), ("Amtracs: 4 LVT-2", [4])]
)
def test_a_model_before_its_marks_is_no_further_one(line, made):
    assert strengths(read_text(line, RAPID_FIRE).force) == [made]


@pytest.mark.parametrize(
    ("line", "made"),
    [
        ("Bersaglieri - leader, 2 infantry, 1 47mm AT gun", ("Bersaglieri", 3)),
        ("Libyan infantry, 4 platoons", ("Libyan infantry", 4)),
        ("Major Orlov (leader) with 4 T-34/85 platoons", ("Major Orlov", 4)),
        ("Major Orlov with 4 T-34/85", ("Major Orlov", 4)),
    ],
)
def test_a_formations_name_is_no_stand(line, made):
    assert named(line, COMBAT_HQ) == [made]


@pytest.mark.parametrize("leaders", ["3 x leaders", "2 leaders"])
def test_counted_leaders_are_no_stands_and_no_fault(leaders):
    reading = read_text(f"3 x Panzer IV\n{leaders}\n2 x Tiger", COMBAT_HQ)
    assert (strengths(reading.force), reading.problems) == ([[1] * 3, [1] * 2], ())


def test_an_arrival_over_one_entry_is_not_its_name():
    (unit,) = units("Arriving turn 5 on the Evrecy road\n2 x StuG III")
    assert (unit.name, unit.arrives) == ("StuG III", 5)


@pytest.mark.parametrize("title", ["The Tractor Works", "Club game – “Tiger Hunt”"])
def test_a_title_may_borrow_a_vehicles_name(title):
    assert named(f"{title}\n\n1st Bn\nHQ 5 figs\nA Coy 8 figs") == [("1st Bn", 2)]


def test_a_line_that_says_who_has_leaders_adds_nobody():
    text = "3 x Churchill\n2 x Stuart + ldr\n\nLeaders: battalion CO, 2 infantry, 1 tank"
    assert named(text, COMBAT_HQ) == [("Churchill", 3), ("Stuart", 2)]


def test_riders_are_not_the_tanks_that_they_ride():
    (riders,) = units("Riding on the tanks: 3 rifle groups", STEEL)
    assert [each.kind for each in riders.elements] == ["rifle-group"] * 3


def test_militia_keep_their_name_and_their_player():
    (unit,) = units("Workers’ Militia (Poor) – Ann\n• Commissar + 2 figures\n• A Coy: 10 figures")
    assert (unit.name, unit.command, unit.quality) == ("Workers’ Militia", "Ann", "poor")


def test_a_name_before_some_figures_is_taken_as_their_officer_and_flagged():
    reading = read_text("2 Para\nFrost + 5 figs\nA Coy 8 figs", RAPID_FIRE)
    assert (strengths(reading.force), lines_saying("officer", reading.problems)) == ([[6, 8]], [2])


@pytest.mark.parametrize("led", ["3 squads", "3 Shermans"])
def test_an_officer_under_a_heading_leaves_it_no_template(led):
    assert named(f"1 Platoon\nLt Smith with {led}", STEEL) == [("1 Platoon", 3)]


def test_a_first_entry_with_a_named_tank_is_no_title():
    assert len(units("Tom Baker: Sherman Fury\n\nFirefly", STEEL)) == 2


def test_one_vehicle_before_a_colon_is_kept():
    assert [each.is_vehicle for each in units("In the Sherman: CO")[0].elements] == [True]


@pytest.mark.parametrize(
    "line", ["MG Squadron - taczanka with MMG, 3 crew", "Mortar platoon: M21, 3 crew"]
)
def test_a_body_that_is_named_for_its_vehicles_weapon_has_no_second(line):
    crew, vehicle = units(line)[0].elements
    assert (crew.strength, crew.weapons, bool(vehicle.weapons)) == (3, (), True)


def test_a_sentence_that_leads_to_a_list_may_give_its_command_dice():
    side = read_text("My Soviets had 4 command dice and morale 14:\n3 T-26", COMBAT_HQ).force.side
    assert (side.command_dice, side.army_morale) == (4, 14)


def test_a_lettered_item_keeps_the_bullets_under_it():
    assert named("1) 1st Bn\na. Support Coy\n- MMG 3 crew\nb. A Coy 8 figs") == [("1st Bn", 2)]


def test_lettered_items_stand_under_a_numbered_one():
    text = "1) 1st Bn\na. HQ: 4 figs\nb. A Coy: 8 figs\n2) Ski detachment: 6 figs"
    assert named(text) == [("1st Bn", 2), ("Ski detachment", 1)]


def test_a_body_keeps_a_weapon_that_its_vehicle_lacks():
    gun, _ = units("AT platoon: carrier with MMG, 3 crew")[0].elements
    assert len(gun.weapons) == 1
