"""A table that is only part of a text, and whose rows can be mended as any line can."""

import pytest

from fusilier.rosters import mending, read_scenario_text, read_text
from support.lists import COMBAT_HQ, RAPID_FIRE, STEEL, elements, flagged, lines_saying, units

TANKS = [
    ["Unit", "No.", "Reaction", "Firepower", "AT"],
    ["1st Platoon"],
    ["Sherman", "2", "3", "4", "5"],
    ["MMG team", "1", "2", "8", "-"],
]
TYPED = "\n2nd Platoon: 1 Stuart (R4 FP5 AT6)\n"


def barred(rows):
    return "".join(" | ".join(row) + "\n" for row in rows)


def markdown(rows):
    rows = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "".join(f"| {' | '.join(row + [''] * (len(rows[0]) - len(row)))} |\n" for row in rows)


def tabbed(rows):
    return "".join("\t".join(row) + "\n" for row in rows)


def lined_up(rows):
    return "".join("".join(cell.ljust(18) for cell in row).rstrip() + "\n" for row in rows)


def quoted(rows):
    return "".join(f"> {row}\n" for row in lined_up(rows).splitlines())


@pytest.fixture(params=[barred, markdown, tabbed, lined_up])
def table(request):
    return request.param


def dice(text):
    return [
        [(e.reaction, e.firepower, e.anti_tank) for e in u.elements] for u in units(text, COMBAT_HQ)
    ]


def outline(text):
    return [(unit.name, [each.strength for each in unit.elements]) for unit in units(text)]


def test_typed_entries_may_follow_a_table(table):
    text = table(TANKS) + TYPED
    assert dice(text) == [[(3, 4, 5), (3, 4, 5), (2, 8, 0)], [(4, 5, 6)]]
    assert not read_text(text, COMBAT_HQ).problems


def test_a_table_may_be_quoted_in_an_email():
    text = quoted(TANKS) + ">\n> 2nd Platoon: 1 Stuart (R4 FP5 AT6)\n"
    assert dice(text) == dice(barred(TANKS) + TYPED)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        (["Type", "Qty", "Rct", "Fire", "A/T"], ["Sherman", "2", "3", "4", "5"]),
        (["Stands", "Troops", "AT", "FP", "React"], ["2", "Sherman", "5", "4", "3"]),
        (["Unit", "Qty", "Reaction/Firepower/AT"], ["Sherman", "2", "3/4/5"]),
        (["Platoon", "Contents", "R", "FP", "AT"], ["1st Platoon", "2 Shermans", "3", "4", "5"]),
        (["Name", "Models", "R", "FP", "AT"], ["Sherman platoon", "2", "3", "4", "5"]),
    ],
)
def test_columns_are_told_by_their_titles(table, header, row):
    assert dice(table([header, row]) + TYPED) == [[(3, 4, 5)] * 2, [(4, 5, 6)]]


def test_a_first_column_needs_no_title():
    text = "              R   FP  AT\nPanzer Zug\n  2 x Tiger   3   4   5\n" + TYPED
    assert dice(text) == [[(3, 4, 5)] * 2, [(4, 5, 6)]]


@pytest.mark.parametrize("again", ["I/112 Infantry", "", '"'])
def test_a_column_of_units_holds_until_the_next(table, again):
    rows = [
        ["Formation", "Company", "Men"],
        ["I/112 Infantry", "HQ", "5"],
        [again, "I", "9"],
        ["2nd Bn", "K", "7"],
    ]
    text = table(rows) + "\n2 x Chi-Ha"
    assert outline(text) == [("I/112 Infantry", [5, 9]), ("2nd Bn", [7]), ("Chi-Ha", [2])]


def test_a_count_beside_a_model_counts_that(table):
    rows = [["Unit", "Model", "No.", "Crew"], ["AT Battery", "45mm AT gun", "2", "6"]]
    assert outline(table(rows) + "\n2 x T-70") == [("AT Battery", [3, 3]), ("T-70", [2])]


def test_the_line_above_a_table_heads_it_and_no_more(table):
    rows = [["Squadron", "Troopers", "Kit"], ["HQ", "4", "jeep"], ["1st Squadron", "8", "LMG"]]
    lancers, tanks = units(f"Poles\n\n17th Lancers (elite)\n\n{table(rows)}\n- 2 x TKS")
    assert (lancers.name, lancers.quality, tanks.quality) == ("17th Lancers", "elite", "average")
    assert [each.strength for each in lancers.elements] == [4, 1, 8]


def test_each_player_has_their_row(table):
    rows = [
        ["Who", "Tank", "Gun", "Callsign"],
        ["Old Keith", "Sherman", "17pdr", "Able 2A"],
        ["Zofia & Ann", "Sherman", "-", "Recce 1"],
        ["umpire", "Stuart", "-", "-"],
    ]
    read = units(table(rows), STEEL)
    assert [(unit.name, unit.command) for unit in read] == [
        ("Able 2A Sherman", "Old Keith"),
        ("Recce 1 Sherman", "Zofia & Ann"),
        ("Stuart", None),
    ]
    assert read[0].elements[0].weapon == "17pdr/77mm"


def test_a_column_of_names_may_follow_that_of_the_tanks(table):
    rows = [["Player", "Tank", "Name"], ["Ann", "Churchill", "Iceni"]]
    assert units(table(rows) + "\n2 x Stuart", STEEL)[0].name == "Iceni Churchill"


def test_a_column_may_count_what_its_title_names(table):
    rows = [
        ["Player", "Platoon", "Rifle groups", "PIATs", "Mortars"],
        ["Kev", "7 Pl", "2", "1", "0"],
    ]
    kinds = [each.kind for each in elements(table(rows), STEEL)]
    assert kinds == ["rifle-group", "rifle-group", "at-rocket"]


def test_a_column_of_nations_parts_the_sides(table):
    rows = [["Player", "Team", "Tank"], ["Ann", "Soviet", "KV1"], ["Ben", "German", "Panther"]]
    forces = read_scenario_text(table(rows) + "\n2 x PaK 40", STEEL).scenario.forces
    named = [(force.side.name, [unit.name for unit in force.units]) for force in forces]
    assert named == [("Soviet", ["KV1"]), ("German", ["Panther", "PaK 40"])]


def test_an_unknown_column_is_asked_about_once_and_counts_nothing(table):
    rows = [["Unit", "Qty", "Shelf", "Pts"], ["Sherman", "2", "7", "90"], ["Total", "2", "", "90"]]
    reading = read_text(table(rows) + TYPED, COMBAT_HQ)
    assert [len(unit.elements) for unit in reading.force.units] == [2, 1]
    assert lines_saying("“Shelf” is not understood", flagged(reading)) == [1]


def test_a_row_is_coloured_and_mended_where_it_stands(table):
    rows = (table(TANKS) + TYPED).split("\n")
    number = next(n for n, row in enumerate(rows, 1) if "Sherman" in row)
    row, reading = rows[number - 1], read_text("\n".join(rows), COMBAT_HQ)
    (line,) = (each for each in reading.lines if each.number == number)
    coloured = [(row[span.start : span.end], span.taken) for span in line.spans]
    assert coloured == [("Sherman", "type"), ("2", "count"), *((n, "field") for n in "345")]
    (entry,) = line.entries
    assert entry.start in reading.origins.columns.values()
    rows[number - 1] = mending.with_tag(row, entry.start, entry.end, "count", 3)
    assert dice("\n".join(rows))[0] == [(3, 4, 5)] * 3 + [(2, 8, 0)]
    rows[number - 1] = mending.with_order(row, "note")
    assert dice("\n".join(rows))[0] == [(2, 8, 0)]


def test_a_sheet_with_only_talk_under_it_stays_a_sheet():
    text = tabbed([["Unit", "Element", "Strength"], ["1st Bn", "HQ", "5"]]) + "\nBring the Tigers."
    assert read_text(text, RAPID_FIRE).lines == ()


TANKS_BELOW = "\n2 x Stuart\n"


def cells(rows):
    return [row.split(",") for row in rows.split(" / ")]


@pytest.mark.parametrize(
    ("game", "rows"),
    [
        (RAPID_FIRE, "Unit,Element,Figures,Scale / 1st Bn,A Coy,8,20mm"),
        (RAPID_FIRE, "Unit,Element,Figures,Commander / 1st Bn,A Coy,8,Maj Grant"),
        (RAPID_FIRE, "Unit,Element,Figures,Weapon / 1st Bn,Mortars,3,81mm mortar"),
        (RAPID_FIRE, "Unit,Element,Figures / 1st Bn,HQ,5.0 / 1st Bn,A Coy,9.00"),
        (RAPID_FIRE, "Unit,Element,Figures / Hussars,Wombat,3 / ,Firefly,1"),
        (RAPID_FIRE, "Unit,Element,Men,Quality,Player / 1st Bn,HQ,5,elite,Ann / ,A Coy,8,,"),
        (
            RAPID_FIRE,
            "Brigade,Unit,Element,Figures / 9 Bde,1st Bn,HQ,5 / 9 Bde,1st Bn,A Coy,8"
            " / 9 Bde,2nd Bn,HQ,4 / 9 Bde,2nd Bn,A Coy,7",
        ),
        (RAPID_FIRE, "Unit,Element,Figures / 1st Bn,A Coy,8 /  / 2nd Bn,HQ,CO + 4 / ,A Coy,8"),
        (STEEL, "Unit,Vehicle,Gun,Player / Baker,Firefly,17pdr,Ben"),
        (STEEL, "Unit,Vehicle,Player / Crusader,Sherman,Ann / Archer,Firefly,Gmitro"),
        (STEEL, "Name,Vehicle / Fury,Sherman"),
        (STEEL, "Name,Vehicle,Player / Fury,Sherman,Ann"),
        (STEEL, "Unit,Player / Sherman,yes / Firefly,no"),
        (STEEL, "Unit,Element,Qty,Player / 7 Platoon,Rifle section,3,Ann / ,PIAT,1,"),
    ],
)
def test_a_typed_line_under_a_sheet_changes_none_of_its_rows(game, rows):
    def made(read):
        return [
            (u.command, getattr(u, "quality", ""), [(e.strength, e.full) for e in u.elements])
            for u in read
        ]

    sheet = tabbed(cells(rows))
    assert read_text(sheet, game).lines == ()
    assert made(units(sheet + TANKS_BELOW, game)[:-1]) == made(units(sheet, game))


@pytest.mark.parametrize("sides", [("Red", "Blue"), ("1", "2"), ("A", "B"), ("7th", "Team B")])
@pytest.mark.parametrize("below", ["", TANKS_BELOW])
def test_sides_may_go_by_any_names(sides, below):
    rows = [["Side", "Player", "Vehicle"], [sides[0], "Ann", "Sherman"], [sides[1], "Ben", "Tiger"]]
    forces = read_scenario_text(tabbed(rows) + below, STEEL).scenario.forces
    assert [force.units[0].command for force in forces] == ["Ann", "Ben"]


@pytest.mark.parametrize(
    ("rows", "made"),
    [
        ("Unit,Strength,Equipment / Hussars,3,Sherman", ("Hussars", [3])),
        ("Unit,Vehicle,Qty / 6pdr,Loyd,2", ("6pdr", [3, 1, 3, 1])),
        (
            "Battalion,Company,Type,Men / 1st Bn,A,Infantry,8 / 1st Bn,B,Infantry,7",
            ("1st Bn", [8, 7]),
        ),
        ("Unit,Element,Figures / 1st Bn,HQ,5 / {ok},A Coy,8", ("1st Bn", [5, 8])),
        ("Unit,Figures,Vehicles / A Coy,8,2", ("A Coy", [8])),
        ("Unit,Vehicle,Number / StuG Bde 280,StuG III,2", ("StuG Bde 280", [2])),
    ],
)
def test_a_number_counts_what_its_row_has(rows, made):
    assert outline(tabbed(cells(rows)) + TANKS_BELOW) == [made, ("Stuart", [2])]


def test_an_unknown_name_with_a_count_is_asked_about():
    reading = read_text(tabbed(cells("Unit,Qty / Shermun,3")) + TANKS_BELOW, RAPID_FIRE)
    assert [remark.offers for remark in reading.problems] == [("Sherman",)]


@pytest.mark.parametrize("above", ["Normandy\nOperation Crusader\n", ""])
def test_a_models_name_in_talk_is_no_entry(above):
    text = above + tabbed(cells("Unit,Element,Figures / 1st Bn,HQ,5")) + "\nSherman models by Ann"
    assert outline(text) == [("1st Bn", [5])]


@pytest.mark.parametrize(
    ("text", "made"),
    [
        ("Support  Company\nMMG  3 figs\nMortar  2 figs", [("Support Company", [3, 2])]),
        ("Poles\nBattalion  Podhale  Veteran\nHQ  6 figs  PIAT", [("Battalion Podhale", [6])]),
        ("Unit  Qty\nSherman  3\n\n1st Bn\nHQ  CO + 5", [("Sherman", [3]), ("1st Bn", [6])]),
    ],
)
def test_a_typed_line_with_wide_spaces_is_no_part_of_a_table(text, made):
    assert outline(text) == made


@pytest.mark.parametrize(
    ("order", "left"), [("note", [8, 7]), ("element", [5, 8, 7]), ("unit", [5, 8, 7])]
)
def test_mending_a_units_first_row_keeps_the_unit(order, left):
    rows = f"Unit,Element,Figures / 1st Bn,HQ,5 {{{order}}} / 1st Bn,A Coy,8 / 1st Bn,B Coy,7"
    assert outline(tabbed(cells(rows)) + TANKS_BELOW)[0] == ("1st Bn", left)


def test_a_click_changes_the_count_and_no_equal_number_beside_it():
    header, row = "Unit\tFigures\tQty", "MMG\t3\t3"
    entry = read_text(f"{header}\n{row}\n{TANKS_BELOW}", RAPID_FIRE).lines[1].entries[0]
    row = mending.with_number(row, entry, "count", 3, 4, RAPID_FIRE)
    assert outline(f"{header}\n{row}\n{TANKS_BELOW}")[0] == ("MMG", [3] * 4)


def test_what_is_given_to_a_units_first_row_is_said_of_the_unit():
    first = mending.with_settings("1st Bn\tHQ\t5", "arrives in turn 3")
    battalion, tanks = units(f"Unit\tElement\tFigures\n{first}\n\tA Coy\t8\n{TANKS_BELOW}")
    assert (len(battalion.elements), battalion.arrives, tanks.arrives) == (2, 3, None)


def test_a_sentence_under_a_table_is_said_of_its_rows():
    text = tabbed(cells("Unit,Qty / T-34/85,2 / SU-76,1")) + "\nThe T-34s are fast."
    assert [each.fast for each in elements(text, COMBAT_HQ)] == [True, True, False]


@pytest.mark.parametrize("below", ["", TANKS_BELOW])
def test_a_sheet_whose_cells_are_quoted_stays_a_sheet(below):
    rows = cells("Unit,Element,Figures / 1st Bn,HQ,5 / ,A Coy,8")
    text = tabbed([f'"{cell}"' for cell in row] for row in rows)
    assert outline(text + below)[0] == ("1st Bn", [5, 8])


def test_a_cell_of_two_lines_is_one_entry():
    text = 'Unit\tQty\n"Sherman\nof A Troop"\t3\n'
    assert [len(unit.elements) for unit in units(text, COMBAT_HQ)] == [3]
