"""Guns, observers and carriers go to the right card. These lists are ours."""

import pytest

from fusilier.rosters import read_text
from support.lists import RAPID_FIRE, strengths, units

BATTALION = "Infantry Battalion (turn 2)\nHQ: CO + 5\nA Coy: 8 figs\n"


def test_a_battery_after_a_battalion_has_its_own_card_and_so_has_its_observer():
    foot, guns, observer = units(f"{BATTALION}Field Battery: 2 x 25pdr + 8 crew\nFOO: 2 figs")
    assert (foot.arm, guns.arm, observer.battery) == ("infantry", "artillery", guns.id)


def test_only_a_battery_that_is_set_under_a_battalion_arrives_with_it():
    after = "1st Tank Bn (turn 3)\n2 Shermans\n9th Field Artillery\n2 Priests"
    under = "1st Tank Bn (turn 3)\n  2 Shermans\n  Field Battery: 2 Priests"
    assert [unit.arrives == 3 for unit in units(after)] == [True, False]
    assert [unit.arrives == 3 for unit in units(under)] == [True, True]


def test_a_battery_on_one_line_does_not_take_the_quality_of_the_battalion_above():
    text = "2nd Bn (elite)\nA Coy: 8 figs\nField Battery: 2 x 25pdr\nFOO\nTank Sqn: 3 Shermans"
    assert [unit.quality for unit in units(text)] == ["elite", "average", "average", "average"]


def test_a_bare_calibre_is_named_for_what_it_was_taken_for():
    (unit,) = units('1st Bn\nAT Platoon: 57mm, 3 crew\nSupport: 1 x 3" (3 crew)')
    assert [each.name for each in unit.elements] == ["57mm AT gun", '3" mortar']


def test_a_companys_transport_is_for_each_of_its_platoons():
    (company,) = units("Motor Company (in trucks): 2 platoons of 8 figs")
    assert [each.aboard for each in company.elements if not each.vehicle] == [True, True]


def test_what_a_higher_heading_says_reaches_a_battery():
    text = "Kampfgruppe - all Elite\nPanzer Battalion\n2 Pz III\nArtillery Battery\n2 x leFH 18"
    assert {unit.quality for unit in units(text)} == {"elite"}


def test_a_battalions_gun_platoon_stays_in_it():
    assert len(units(f"{BATTALION}Gun Platoon: 1 x 70mm howitzer, 3 crew")) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{BATTALION}Artillery Group\n2 x 75/27 guns + 8 crew", [[6, 8], [4, 4]]),
        ("SP Regiment\n1 x SU-152\nGuards Mortar Battery (off table)\n1 x Katyusha", [[1], [1]]),
        ("CCA 2nd Armored, arrives turn 6\n2 x Sherman", [[2]]),
        ("Tank Bn\n2 Shermans\n\n10th Marines\n105mm howitzer + 4 crew", [[2], [4]]),
        ("Panzer Company 224 (Poor)\n2 x Char B1", [[2]]),
        (f"{BATTALION}12 Coy: SdKfz 251/9", [[6, 8, 1]]),
        ("Priest Battery\n2 guns", [[2]]),
        ("3rd Division\nRegina Rifles\nHQ: CO + 5\nA Coy: 8 figs", [[6, 8]]),
        ("Heavy Company: 1 HMG, 1 12cm mortar, 7 crew", [[3, 4]]),
        ("505th PIR detachment: 8 figs\nFire control party: 2 figs", [[8], [2]]),
    ],
)
def test_a_heading_adds_no_troops_and_a_crew_is_counted_once(text, expected):
    assert strengths(read_text(text, RAPID_FIRE).force) == expected


@pytest.mark.parametrize(
    "text",
    [
        "A Coy: 8 figs, 2 x M3 halftracks",
        "Carrier Platoon: 6 figs, 2 Universal Carriers",
        "17pdr + 4 crew + Crusader gun tractor",
        '3" mortar + 3 crew + mortar carrier',
    ],
)
def test_the_vehicles_after_some_men_carry_them(text):
    ((men, vehicle),) = (unit.elements for unit in units(text))
    assert (men.rides, vehicle.transport) == (2, True)
    assert not vehicle.gun
    assert all(weapon.rating == "Vehicle MG" for weapon in vehicle.weapons)


@pytest.mark.parametrize(
    ("text", "arm"),
    [
        ("Panzerjäger Battalion\n2 Hetzers\nPaK 40 + 3 crew", "tanks"),
        ("Priest Battery\n3 Priests\n1 jeep with MG", "artillery"),
        ("420th AFA Bn\n2 Priests\nAA: M16", "artillery"),
        ("1st Bn\n1st Sqn: 8 cavalry\n2nd Sqn: 8 cavalry\nMMG + 3 crew", "cavalry"),
        ("9th Field Artillery\n2 Priests\n1 x M16", "artillery"),
    ],
)
def test_a_units_arm_is_that_of_what_it_fights_with(text, arm):
    assert [unit.arm for unit in units(text)] == [arm]


@pytest.mark.parametrize(
    ("text", "gun"),
    [("AT Battery: 1 x ZiS-3 + 4 crew", 3), ("37mm Bofors + 3 crew", 5), ("Hummel", 3)],
)
def test_the_gun_type(text, gun):
    assert [each.gun for unit in units(text) for each in unit.elements] == [gun]


def test_an_observer_is_not_given_his_guns_tows():
    reading = read_text("FOO for 2 x 25pdr towed by Quads", RAPID_FIRE)
    assert ([len(unit.elements) for unit in reading.force.units], reading.problems) == ([1, 2], ())


def test_how_is_a_howitzer_after_a_calibre():
    assert [unit.arm for unit in units('21 Mtn Regt: 2 x 3.7" how, FOO')] == [
        "artillery",
        "observer",
    ]


def test_a_naval_gunfire_party_is_an_observer_on_the_table():
    (party,) = units("Naval gunfire party, 2 figs")
    assert (party.arm, party.off_table) == ("observer", False)


def test_a_vehicle_keeps_its_weapon_when_it_carries_somebody():
    (unit,) = units("HQ 3 figs in an armed jeep")
    assert [weapon.kind for weapon in unit.elements[1].weapons] == ["mg"]
