"""A scenario as a club writes one up: its sections, its terms, and who may read what."""

import pytest

from fusilier.games import game_named
from fusilier.model.frozen import LONGEST_PROSE
from fusilier.rosters import read_scenario_text, read_text

RAPID_FIRE = game_named("rapid-fire")
BRITISH = "British\n1st Bn: HQ 5 figs, A Coy 8 figs\n3 Shermans\n"
GERMAN = "German\n2nd Bn: HQ 4 figs, 1st Coy 8 figs\n2 StuGs\n"
BOTH = f"{BRITISH}\n{GERMAN}"


def read(text):
    """Whatever else it says, the forces must be just those."""
    found = read_scenario_text(text, RAPID_FIRE)
    forces = [(f.side.name, [unit.strength for unit in f.units]) for f in found.scenario.forces]
    assert forces == [("British", [13, 3]), ("German", [12, 2])]
    return found


def briefings(text):
    scenario = read(text).scenario
    return scenario.briefing, *(force.side.briefing for force in scenario.forces)


@pytest.fixture(params=["The ford\n\n{terms}\n\n{both}", "The ford\n\n{both}\n{terms}\n"])
def with_terms(request):
    return lambda terms: read(request.param.format(terms=terms, both=BOTH))


@pytest.mark.parametrize(
    "terms",
    [
        "Objectives: bridge (3), church (2)",
        "Objectives:\nBridge: 3\nChurch: 2",
        "Objectives:\n\nBridge (3 VP)\n\nChurch (2 VP)",
        "Objectives\n- Bridge - 3\n- Church - 2",
        "Victory points:\n3 for bridge\n2 for church",
        "VPs: bridge 3, church 2",
        "Scoring: bridge 3 pts, church 2 pts",
        "Objective 1: bridge (3 VP)\nObjective 2: church (2 VP)",
        "Primary objective: take bridge (3 VP)\nSecondary objective: hold church (2 VP)",
        "Bridge is worth 3 VP and church 2 VP.",
        "## Objectives\n* **Bridge** – 3 VP\n* **Church** – 2 VP",
        "| Objective | VP |\n|---|---|\n| Bridge | 3 |\n| Church | 2 |",
        "Victory Points\nBridge\t3\nChurch\t2",
        "Objectives: bridge, 3 VP; church, two victory points",
    ],
)
def test_the_ways_of_scoring_two_places(with_terms, terms):
    found = with_terms(terms)
    assert [(o.name, o.points) for o in found.scenario.objectives] == [("Bridge", 3), ("Church", 2)]
    assert (found.problems, found.scenario.briefing) == ((), "")


@pytest.mark.parametrize(
    ("terms", "objectives"),
    [
        ("Objectives (2 VP each): mill, ford", [("Mill", 2, None), ("Ford", 2, None)]),
        ("Objectives: mill and ford, 2 VP each", [("Mill", 2, None), ("Ford", 2, None)]),
        ("Objectives: the two farms (3 VP each)", [("Farm 1", 3, None), ("Farm 2", 3, None)]),
        ("Objectives: mill (3 VP, German), ford (neutral)", [("Mill", 3, 1), ("Ford", 1, None)]),
        ("Objective\tVP\tHeld by\nMill\t3\tBritish", [("Mill", 3, 0)]),
        ("VPs: Hill 112", [("Hill 112", 1, None)]),
        ("Objectives: the Rose and Crown", [("The Rose and Crown", 1, None)]),
        ("Objectives:\nGun battery (3 VP)", [("Gun battery", 3, None)]),
        ("Objective: hold Point 213 at the end of turn 10", [("Point 213", 1, None)]),
        ("Objectives: none", []),
        ("Victory\nPlay until closing time.", []),
    ],
)
def test_what_an_objective_is_called_and_who_has_it(with_terms, terms, objectives):
    found = with_terms(terms).scenario.objectives
    assert [(o.name, o.points, o.held_by) for o in found] == objectives


@pytest.mark.parametrize(
    "condition",
    [
        "the mill (1.5 VP)",
        "the mill (-2 VP if burnt)",
        "the mill (3 VP to the British, 1 VP to the Germans)",
        "houses, 1 VP each",
        "1 VP for each German vehicle lost",
    ],
)
def test_points_that_cannot_be_kept_are_flagged_and_stay_in_the_briefing(with_terms, condition):
    found = with_terms(f"Victory points: {condition}")
    assert (found.scenario.objectives, found.scenario.loss_points) == ((), ())
    assert condition in found.scenario.briefing
    assert ["score it yourself" in each.text for each in found.problems] == [True]


def test_points_for_losses(with_terms):
    found = with_terms("Scoring\n- 1 point per 10 enemy figures killed\n- Each gun destroyed: 2 VP")
    rates = [(rate.kind, rate.points, rate.per) for rate in found.scenario.loss_points]
    assert (rates, found.problems) == ([("figures", 1, 10), ("guns", 2, 1)], ())


@pytest.mark.parametrize(
    "terms",
    [
        "Game Length\n12 turns",
        "Game length:\n\nTwelve turns.",
        "Time limit: 12 turns",
        "Max turns: 12",
        "Last turn: 12",
        "Play for 12 turns.",
        "This is a 12 turn game.",
        "Table 6x4, 12 turns",
        "The game ends at the end of turn 12.",
        "Game length: 12 turns (dusk falls on turn 10)",
    ],
)
def test_the_ways_of_giving_the_length(with_terms, terms):
    found = with_terms(terms)
    assert (found.scenario.turn_limit, found.problems) == (12, ())


@pytest.mark.parametrize(
    "terms",
    [
        "Game length: 8 + 1d3 turns",
        "Game length: D6+6 turns",
        "Game length: 8-10 turns",
        "Length: 6 feet",
        "Duration: one evening",
        "The battle lasts until one side breaks.",
    ],
)
def test_a_number_that_is_not_of_turns_ends_no_game(with_terms, terms):
    found = with_terms(terms)
    assert (found.scenario.turn_limit, found.scenario.briefing) == (None, terms)
    assert len(found.problems) == 1


def test_a_deadline_is_the_length_only_if_none_is_given(with_terms):
    wins = "Victory: the British win if they hold the mill after 8 turns."
    found = with_terms(wins)
    assert (found.scenario.turn_limit, found.scenario.briefing) == (8, wins)
    assert "Turn 8 is taken as the last" in found.problems[0].text
    assert with_terms(f"{wins}\n\nTurns: 10").scenario.turn_limit == 10
    assert with_terms("Special rules\nSmoke, 4 turns").scenario.turn_limit is None


def test_rules_and_conditions_add_no_troops_and_are_for_both_sides():
    rules = "Special Rules\n1. British tanks bog on a 1.\n2. 2 StuGs must start apart."
    victory = "Victory\nMajor victory: 3 tanks exit\nBritish: take the mill\nGerman: stop them"
    assert briefings(f"{BOTH}\n{rules}\n\n{victory}") == (f"{rules}\n\n{victory}", "", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{BOTH}\nTerrain\n- 2 x woods\n\nNotes\nNo smoke.", (5, 0, 0)),
        (f"{BOTH}\nDeployment\nYou start in the wood.", (0, 0, 2)),
        (f"{BRITISH}Deployment: on the road.\n\n{GERMAN}Deployment: in the wood.", (0, 1, 1)),
        (f"Mill\n\nBritish briefing\nAttack.\n\nGerman briefing\nWait.\n\n{BOTH}", (0, 1, 1)),
        (f"{BOTH}\nBritish deployment\nOn the road.", (0, 2, 0)),
        (f"{BRITISH}Objective: take the mill\n\n{GERMAN}Objective: blow the dam", (0, 1, 1)),
    ],
)
def test_how_many_lines_go_to_everybody_and_to_each_side(text, expected):
    assert tuple(len(each.splitlines()) for each in briefings(text)) == expected


def test_last_rules_that_could_be_anybodys_stay_private_and_are_flagged():
    found = read(f"{BOTH}\nSpecial rules\nThe guns are short of shells.")
    assert found.scenario.forces[1].side.briefing.endswith("short of shells.")
    assert "move it above both sides" in found.problems[0].text


@pytest.mark.parametrize("heading", ["Umpire's notes", "Notes for the umpire:", "GM ONLY"])
def test_no_player_is_shown_the_umpires_notes(heading):
    text = f"{BOTH}\n{heading}\nThe ford is mined. Play for 3 turns before saying so."
    assert briefings(text) == ("", "", "")
    assert [each.text for each in read(text).problems] == [
        f"“{heading.rstrip(':')}” is left out, so that no player sees it."
    ]


def test_troops_that_only_a_section_names_are_flagged():
    found = read(f"{BOTH}\nScenario rules\n2 StuGs must start apart.\n2 Tigers may be hired.")
    assert [problem.line for problem in found.problems] == [11]


@pytest.mark.parametrize("title", ["Tigers at the Crossroads", "Four Panthers and a Funeral"])
def test_a_title_may_name_troops(title):
    assert read(f"{title}\n\n{BOTH}").scenario.name == title


def test_a_briefing_is_not_cut_short_in_silence():
    story = "It was a long way to the sea, and it rained.\n" * (LONGEST_PROSE // 40)
    found = read(f"Background\n{story}\n{BOTH}")
    assert len(found.scenario.briefing) == LONGEST_PROSE
    assert ["Only the first" in each.text for each in found.problems] == [True]


@pytest.mark.parametrize(
    ("rules", "kept"),
    [
        ("Scenario rules {note}\n2 Tigers may be hired.\nPlay for 3 turns.", ""),
        ("Scenario rules\nBe kind. {note}\nBe quick.\n\nTurns: 8", "Scenario rules\nBe quick."),
    ],
)
def test_a_line_or_a_whole_section_is_marked_as_a_note(rules, kept):
    found = read(f"{BOTH}\n{rules}")
    assert (found.scenario.briefing, found.problems) == (kept, ())
    assert found.scenario.turn_limit != 3


@pytest.mark.parametrize(
    "section",
    [
        "Set-up\nGerman:\nGroup 1 starts in the barn.\nBritish:\nThey come by the road.",
        "Victory\nBritish:\nEach StuG that burns counts.\nGerman:\nEach that lives counts.",
        "Variations\nTry 2 x Panther instead.",
        "What you need\n- 3 Sherman models\n- 1 bridge",
        "Special scenario rules\nRule 2: a radio gives: 4 missions of 80mm",
        "Place: 10km west of Arras\nPlaying time: 3 hours",
        "Game length\nIt is 7 turns, or less. British player starts.",
        "Special rules\nThe British score 2 VP.",
    ],
)
def test_a_section_beside_both_lists_is_all_for_everybody(with_terms, section):
    scenario = with_terms(section).scenario
    assert scenario.briefing.endswith(section.rpartition("\n")[2])
    assert (scenario.objectives, [force.side.briefing for force in scenario.forces]) == (
        (),
        [""] * 2,
    )


def test_what_is_not_understood_above_both_sides_is_none_of_the_first():
    assert (
        read(f"The ford\n\nPlayers: 2-4\nAir support: none\n\n{BOTH}").scenario.name == "The ford"
    )


@pytest.mark.parametrize(
    "own",
    [
        "Secret objective: the mast (5 VP)",
        "Objectives: 2 VP for each gun that you destroy",
        "The game ends when you have the papers.",
    ],
)
def test_what_only_one_side_may_know_or_score_stays_in_its_briefing(own):
    found = read(f"{BOTH}\n{own}")
    scenario = found.scenario
    assert (scenario.objectives, scenario.loss_points, scenario.briefing) == ((), (), "")
    assert (scenario.forces[1].side.briefing, len(found.problems)) == (own, 1)


def test_an_entry_that_starts_as_a_heading_does_is_not_lost_in_silence():
    assert len(read_text("Night-fighting Panthers x2", RAPID_FIRE).force.units) == 1
    assert "troops in no force" in read(f"{BOTH}Victory: Panther").problems[0].text


def test_numbered_chapters():
    text = f"1. INTRODUCTION\nA raid.\n\n2. FORCES\n2.1 {BRITISH}\n2.2 {GERMAN}\n3. TURNS\n9"
    assert read(text).scenario.turn_limit == 9


@pytest.mark.parametrize(
    "troops", ["1st Bn\n  A Coy: 8 figs", "The Buffs\n8 figs", "A Company (8)", "8 figs"]
)
def test_a_section_ends_where_the_troops_start(troops):
    force = read_text(f"Briefing\nBe across by noon.\n\n{troops}\n\n3 Shermans", RAPID_FIRE).force
    assert [unit.strength for unit in force.units] == [8, 3]


def test_a_background_is_for_everybody_where_the_sides_are_only_guessed():
    ours = "1st Bn: HQ 5 figs, A Coy 8 figs\n3 Shermans"
    theirs = "Enemy forces (Priya and Dave)\n2nd Bn: HQ 4 figs, 1st Coy 8 figs\n2 StuGs"
    text = f"The ford\n\nBackground\nIt is raining.\n\n{ours}\n\n{theirs}"
    scenario = read_scenario_text(text, RAPID_FIRE).scenario
    assert scenario.briefing == "Background\nIt is raining."
    assert [force.side.briefing for force in scenario.forces] == ["", ""]
    assert scenario.forces[1].side.name == "Enemy forces"


@pytest.mark.parametrize(
    ("last", "reader", "asked"),
    [
        ("The stream can be forded anywhere.", 2, True),
        ("Neither side may cross the stream.", 0, False),
        ("You must hold until dark.", 2, False),
    ],
)
def test_a_last_paragraph_with_no_heading_is_not_kept_from_a_side_in_silence(last, reader, asked):
    text = f"{BOTH}\n{last}"
    assert briefings(text)[reader] == last
    assert any("one side's own" in remark.text for remark in read(text).problems) == asked


def terms(text):
    return read_scenario_text(f"British\n3 Shermans\n\nGermans\n2 Tigers\n\n{text}", RAPID_FIRE)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Objectives: mill, ford and hill, worth 3, 2 and 1 points",
            [("Mill", 3, None), ("Ford", 2, None), ("Hill", 1, None)],
        ),
        ("Objectives: mill and ford, worth 3 and 2", [("Mill", 3, None), ("Ford", 2, None)]),
        ("Objectives: mill and ford (3 and 2 VP)", [("Mill", 3, None), ("Ford", 2, None)]),
        ("Objectives (all start in German hands)\nMill 3 VP", [("Mill", 3, 1)]),
        ("Victory conditions\nBritish: 5 VP for the mill", [("The mill", 5, None)]),
    ],
)
def test_objectives_that_are_scored_together(text, expected):
    typed = terms(text)
    assert [(o.name, o.points, o.held_by) for o in typed.scenario.objectives] == expected


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Victory points\nEach house - 1 (there are 4)", "score it yourself"),
        ("VP: 3 per bridge (two bridges)", "score it yourself"),
        ("Objectives: mill, ford and hill, worth 3 and 2 points", "score it yourself"),
        ("Victory\nBritish: 5 VP for the mill", "either side may score it"),
    ],
)
def test_points_that_are_not_kept_are_flagged(text, said):
    (problem,) = terms(text).problems
    assert said in problem.text


@pytest.mark.parametrize(
    "heading",
    [
        "British Orders",
        "British Mission",
        "Secret British briefing",
        "British Commander's Briefing",
        "Briefing for the British commander",
        "Briefing (British)",
    ],
)
def test_orders_that_name_a_side_are_for_it_alone(with_terms, heading):
    scenario = with_terms(f"{heading}\nPush on through the orchard.").scenario
    told = (scenario.briefing, *(force.side.briefing for force in scenario.forces))
    assert ["orchard" in each for each in told] == [False, True, False]


def test_a_briefing_on_its_headings_line_is_kept():
    text = f"The ford\n{BRITISH}British Briefing: Take the orchard before dusk.\n{GERMAN}"
    assert ["orchard" in each for each in briefings(text)] == [False, True, False]


@pytest.mark.parametrize("heading", ["General Situation", "Map Key"])
def test_what_sets_the_scene_is_for_everybody(heading):
    told = briefings(f"The ford\n\n{BOTH}\n{heading}\nRain had flooded the orchard.")
    assert ["orchard" in each for each in told] == [True, False, False]


def test_no_player_reads_the_referees_briefing():
    told = briefings(f"The ford\n\nReferee's Briefing\nThe orchard is mined.\n\n{BOTH}")
    assert told == ("", "", "")


@pytest.mark.parametrize(
    "length",
    [
        "Length of game: 12 turns",
        "The game is 12 turns long.",
        "The game starts at 0800 and lasts 12 turns.",
    ],
)
def test_a_length_in_a_sentence(with_terms, length):
    assert with_terms(length).scenario.turn_limit == 12


def test_a_sentence_says_who_holds_an_objective(with_terms):
    terms = "Objectives\nThe bridge (3 VP)\nThe Germans hold the bridge at the start."
    (bridge,) = with_terms(terms).scenario.objectives
    assert (bridge.points, bridge.held_by) == (3, 1)


def test_a_numbered_scenario_goes_by_its_name():
    assert read(f"SCENARIO 2\nThe Bridge at Orne\n{BOTH}").scenario.name == "The Bridge at Orne"


@pytest.mark.parametrize(
    "secret",
    [
        "Special rules\nThe Shermans arrive on turn 2.\nThe StuGs are hidden in the barn.",
        "Special rules\nThe British do not know that the bridge is mined.",
        "Notes\nDon't tell the British player that the ford is passable.",
        "Terrain\nThe river is deep.\nUnknown to the British, the bridge is wired.",
        "Weather\nFog comes down at noon, but keep this from the attackers.",
    ],
)
def test_a_secret_that_everybody_would_read_is_flagged(secret):
    text = f"{BOTH}\n{secret}"
    asked = [e.line for e in read(text).problems if "if it is a secret" in e.text]
    assert asked == [len(text.splitlines())]


def test_a_secret_under_its_own_side_is_not_flagged():
    text = f"{BRITISH}The Germans do not know that the ford is passable.\n\n{GERMAN}"
    assert not read(text).problems
    assert briefings(text) == ("", "The Germans do not know that the ford is passable.", "")
