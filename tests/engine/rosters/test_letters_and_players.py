"""What stands about a list in a letter, and the short sentences that give out its troops."""

import pytest

from fusilier.rosters import mending, read_text
from support.lists import (
    COMBAT_HQ,
    IMPETUS,
    RAPID_FIRE,
    STEEL,
    army,
    elements,
    flagged,
    lines_saying,
    strengths,
    units,
)

BATTALION = "1st Bn\nHQ 5 figs\nA Coy 8 figs\n"


@pytest.mark.parametrize(
    "letter",
    [
        "hi all\n\n{}\nif anyone has a spare bridge can you bring it\ngaz",
        "Zofia,\n\n{}\nBring your own dice this time.\nHooroo\nBaz",
        "{}\nSee you at seven.",
        "{}\nYours, Geoffrey",
    ],
)
def test_a_letter_adds_no_troops_and_names_no_side(letter):
    force = read_text(letter.format(BATTALION), RAPID_FIRE).force
    assert (force.side.name, strengths(force)) == ("Force", [[5, 8]])


def test_a_tank_at_the_foot_is_no_signature():
    assert len(elements(f"{BATTALION}\nI may bring one more.\nStuart")) == 3


def test_a_subject_names_a_list_that_has_no_title():
    (unit,) = units("Subject: Re: 1st Hampshires\nHQ: CO + 4\nA Coy 8 figs")
    assert unit.name == "1st Hampshires"


@pytest.mark.parametrize(
    ("line", "player", "name"),
    [
        ("Pete commands the Tiger I.", "Pete", "Tiger I"),
        ("Lewis gets the Panzer III J.", "Lewis", "Panzer III J"),
        ("Ann has a Panther", "Ann", "Panther"),
        ("Ewan takes 7 Platoon, with three rifle groups", "Ewan", "7 Platoon"),
        ("Helen has the infantry platoon: 3 rifle groups", "Helen", "infantry platoon"),
        ("Raj - SMG platoon, 3 rifle groups and 1 MG", "Raj", "SMG platoon"),
        ("Ann - Churchill, 6pdr, troop leader", "Ann", "Churchill"),
        ("T34/76 (Ann) - commander is also the gunner", "Ann", "T34/76"),
    ],
)
def test_a_player_is_given_one_piece(line, player, name):
    first, second = units(f"Ours\n\n{line}\nHetzer", STEEL)
    assert (first.command, first.name, second.command) == (player, name, None)


def test_a_tank_each_is_asked_about():
    reading = read_text("Sunil and Karen have a Panzer IV G each.", STEEL)
    assert lines_saying("not for each player", reading.problems) == [1]


def test_a_gun_of_a_known_calibre_heads_nothing():
    text = "Soviets\n76mm AT gun\nRifle platoon dug in by the canal: 2 rifle groups"
    assert [each.kind for each in elements(text, STEEL)] == ["at-gun", *["rifle-group"] * 2]


@pytest.mark.parametrize(
    ("game", "text", "wanted"),
    [
        (RAPID_FIRE, f"{BATTALION}FOO (2 figs), on table with the Dorsets", [[5, 8, 2]]),
        (COMBAT_HQ, "1st Platoon: 2 stands\n\nEach platoon has a leader.", [[1, 1]]),
        (COMBAT_HQ, "Ours\n\nCO - Col. Orme\nplatoon: 1 M13\nsection: 1 M11", [[1], [1], [1]]),
        (STEEL, "2 Shermans\n1 Firefly\n\nAll three tanks have smoke.", [[1, 1], [1]]),
    ],
)
def test_what_is_only_mentioned_is_not_added(game, text, wanted):
    assert strengths(read_text(text, game).force) == wanted


@pytest.mark.parametrize(
    ("said", "turn", "roll"),
    [
        ("lands turn 4", 4, None),
        ("turn 4 (needs a 5+)", 4, 5),
        ("arrives at the start of turn 4", 4, None),
    ],
)
def test_an_arrival(said, turn, roll):
    reading = read_text(f"1st Bn, {said}\n  A Coy 8 figs", RAPID_FIRE)
    (unit,) = reading.force.units
    assert (unit.arrives, unit.arrives_on, reading.problems) == (turn, roll, ())


def test_dice_may_follow_a_name_with_no_bracket():
    (tank,) = elements("Tiger I 9/7/10", COMBAT_HQ)
    assert (tank.name, tank.reaction, tank.firepower, tank.anti_tank) == ("Tiger I", 9, 7, 10)


def test_a_second_army_morale_is_asked_about():
    text = "Kiwis, morale 12\n3 rifle stands\n\nParas, morale 14\n2 MMG stands"
    assert lines_saying("a second Army morale", read_text(text, COMBAT_HQ).problems) == [4]


def test_a_unit_may_have_its_name_above_its_ratings():
    cards = ("Pharaoh's chariots\nLight chariot", "Sherden guard\nFL", "Nubian scouts x 2\nS")
    read = army("\n\n".join(f"{card}, VBU {n}" for n, card in zip((6, 5, 2), cards, strict=True)))
    assert [(unit.name, unit.type, unit.strength) for unit in read] == [
        ("Pharaoh's chariots", "chariots", 6),
        ("Sherden guard", "fl", 5),
        ("Nubian scouts 1", "s", 2),
        ("Nubian scouts 2", "s", 2),
    ]


def test_a_footnote_may_name_the_general():
    read = army("1 FP Men-at-arms (*)\n2 T Archers\n\n(*) Henry V is with this unit")
    assert [unit.general for unit in read] == [True, False, False]


@pytest.mark.parametrize(
    ("game", "unit", "sentence", "wanted"),
    [
        (
            RAPID_FIRE,
            "1st Bn (poor): HQ 5 figs, A Coy 8 figs",
            "Roll for these from turn 3, they arrive on a 5 or 6. Call them elite.",
            {"arrives": 3, "arrives_on": 5, "quality": "elite"},
        ),
        (COMBAT_HQ, "1 Troop: 2 Shermans", "We keep them hidden for a while", {"hidden": True}),
        (IMPETUS, "Knights", "Let us say impetus 2 for them", {"impetus": 2}),
    ],
)
def test_what_a_sentence_says_can_be_given_to_a_unit(game, unit, sentence, wanted):
    line = mending.with_settings(unit, mending.settings_of(sentence, game))
    reading = read_text(line, game)
    (read,) = reading.force.units
    assert ({name: getattr(read, name) for name in wanted}, flagged(reading)) == (wanted, [])
    assert mending.without_tags(line) == unit


def test_two_turns_in_a_sentence_are_not_offered():
    assert mending.settings_of("They come on turn 2 or turn 5, hidden", RAPID_FIRE) == "hidden"


def test_a_setting_that_is_not_understood_is_asked_about():
    reading = read_text("2 Tigers {set bogus}", RAPID_FIRE)
    assert lines_saying("“bogus” is not understood", reading.problems) == [1]


def test_a_letter_to_stuart_has_no_such_tank():
    assert [unit.name for unit in units(f"Stuart,\n\nYou are French again.\n\n{BATTALION}")] == [
        "1st Bn"
    ]


def test_a_lorry_in_capitals_signs_nothing():
    assert [unit.name for unit in units("Soviet\nA Coy 8 figs.\nGAZ")] == ["A Coy", "GAZ"]


def test_what_a_sentence_denies_is_not_offered():
    assert mending.settings_of("They are not elite, and come on turn 3", RAPID_FIRE) == (
        "arrives in turn 3"
    )


def test_two_units_in_a_block_are_no_card():
    blocks = [
        "Knights\nSergeants CM VBU 5",
        "Spearmen\nCrossbowmen T VBU 4",
        "Pikes\nSlingers S VBU 2",
    ]
    assert len(army("\n\n".join(blocks))) == 6
