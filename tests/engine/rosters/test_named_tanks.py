"""In Fire + Steel, a tank with a name, a commander and a player is one piece."""

import pytest

from fusilier.rosters import read_text
from support.lists import (
    STEEL,
    elements,
    flagged,
    units,
)


@pytest.mark.parametrize(
    ("line", "name", "vehicle", "player"),
    [
        (
            'Baker 2 "Bulldog" - Sherman, 75mm M3 - Lt Orme (Ann)',
            "Baker 2 Bulldog",
            "Sherman",
            "Ann",
        ),
        ('Baker 2C "Comet" - Firefly, 17pdr - Sgt Hay (Ben)', "Baker 2C Comet", "Firefly", "Ben"),
        ("“Lazy Sue” – Sherman (76mm), platoon leader", "Lazy Sue", "Sherman", None),
    ],
)
def test_a_named_tank_is_one_piece(line, name, vehicle, player):
    reading = read_text(line, STEEL)
    (unit,) = reading.force.units
    assert [(each.name, each.vehicle) for each in unit.elements] == [(name, vehicle)]
    assert unit.command == player
    assert not flagged(reading)


def test_a_player_may_have_a_short_name_or_a_note_after_it():
    text = "11 - T34/85 - Ann\n12 - T34/85 - Vi\n13 - T34/76 - Ben K (has the radio)"
    assert [unit.command for unit in units(text, STEEL)] == ["Ann", "Vi", "Ben K"]


def test_a_leader_who_only_owns_something_is_no_piece():
    names = [each.name for each in elements("2 Shermans (on the platoon leader's net)", STEEL)]
    assert names == ["Sherman 1", "Sherman 2"]


def test_a_vehicle_is_listed_whatever_is_said_after_its_place():
    assert [e.vehicle for e in elements("Panther on the road, runs when shot at", STEEL)] == [
        "Panther"
    ]


@pytest.mark.parametrize(
    "heading",
    ["A Company (one player per tank)", "Soviet (one tank each)", "Soviet (6mm, 1 base = a tank)"],
)
def test_a_heading_says_how_the_game_is_played(heading):
    assert len(elements(f"{heading}\nNo. 11 T34/85\nNo. 12 T34/76", STEEL)) == 2


@pytest.mark.parametrize("line", ["Troop leader: Lt Orme, Sherman", "Sgt Hay - Cpl Roe - Sherman"])
def test_the_men_who_are_named_with_a_tank_are_in_it(line):
    assert [each.vehicle for each in elements(line, STEEL)] == ["Sherman"]


def test_a_line_about_the_players_heads_nothing():
    text = "Soviet\nOne tank per player:\n#11 T-34/76 (company commander) - Ann\n#12 KV-1 - Ben"
    assert [unit.command for unit in units(text, STEEL)] == ["Ann", "Ben"]


def test_a_player_may_be_given_a_post():
    text = "Sherman - Chris, troop leader\nSherman - Mo\nFirefly (Andy, platoon cmdr)"
    assert [unit.command for unit in units(text, STEEL)] == ["Chris", "Mo", "Andy"]


def test_one_tank_each_is_no_tank():
    assert len(elements("Russians for Friday, one tank each\n\n101 T34/85\n102 T34/76", STEEL)) == 2


def test_a_call_sign_is_no_count_and_a_post_is_no_piece():
    text = "Sunray (troop leader) - Sherman, 75mm M3 - Jim\nTwo Charlie - Firefly, 17pdr - Ann"
    pieces = [(each.name, each.vehicle) for each in elements(text, STEEL)]
    assert pieces == [("Sunray", "Sherman"), ("Two Charlie", "Firefly")]


@pytest.mark.parametrize(
    "line",
    [
        "Troop leader: Churchill, 6pdr (Ann)",
        "Ann (troop leader) - Churchill, 6pdr",
        "Ann - Churchill, 6pdr, company CO",
        "Blue 1, Churchill, 6pdr, Ann",
        "Ann commanded a Churchill (6pdr)",
    ],
)
def test_a_players_line_is_one_tank_with_its_own_gun(line):
    hers, others = units(f"{line}\n2 x Stuart", STEEL)
    assert (hers.command, others.command) == ("Ann", None)
    assert [(each.kind, each.weapon) for each in hers.elements] == [("tank", "6pdr/57mm")]


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("Ann: Sherman, 17pdr, 2 rifle sections", 4),
        ("Rifle section - Ann, platoon leader", 1),
        ("1 x Sherman - Ann, troop leader", 1),
        ("Ann (platoon leader) - 3 rifle groups", 3),
    ],
)
def test_a_player_may_have_other_troops_than_one_tank(line, pieces):
    assert [(unit.command, len(unit.elements)) for unit in units(line, STEEL)] == [("Ann", pieces)]


def test_a_commanders_tank_gathers_nothing_past_another_players():
    read = units("Ann - KV1 | company CO\nBen - T-34/76\n2 x T-34/85", STEEL)
    assert [(unit.command, len(unit.elements)) for unit in read] == [
        ("Ann", 1),
        ("Ben", 1),
        (None, 2),
    ]


def test_call_signs_are_no_players_for_standing_beside_mike():
    read = units("1. Able - Sherman\n2. Baker - Firefly\n3. Mike - Stuart", STEEL)
    assert [unit.command for unit in read[:2]] == [None, None]


def test_a_tank_keeps_its_turret_number():
    assert [unit.name for unit in units("Tiger 301\nTiger 302", STEEL)] == [
        "Tiger 301",
        "Tiger 302",
    ]
