import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from fusilier.errors import BadFile
from fusilier.games import game_named
from fusilier.rosters import read_roster, read_text

RAPID_FIRE = game_named("rapid-fire")
ROWS = [
    ["Unit", "Element", "Arm", "Quality", "Strength", "Weapon", "Fire points", "Arrives"],
    ["Régiment", "HQ", "infantry", "elite", 5, "", "", ""],
    ["Régiment", "1ère Cie", "infantry", "elite", 9, "", "", ""],
    ["Régiment", "Mortars, heavy", "infantry", "elite", 3, '4.2" mortar', 9, ""],
    ["Chars", "Sherman", "tanks", "poor", 2, "", "", 2],
]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Tab {number + 1}")
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(data, name="force.csv", game=RAPID_FIRE):
        (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        return read_roster(tmp_path / name, game)

    return read


def outline(reading):
    return [(u.name, [(e.name, e.strength) for e in u.elements]) for u in reading.force.units]


EVERYDAY = ["Battalion", "COMPANY", "Type", "quality", "No. of figs", "Weapons", "FP", "Turn"]


@pytest.mark.parametrize(
    "data",
    [
        as_csv(ROWS),
        as_csv(ROWS, ";").encode("cp1252"),
        as_csv(ROWS, "\t").encode("utf-16"),
        as_csv(ROWS).encode("utf-8-sig"),
        as_csv(ROWS).replace("\r\n", "\r"),
        "sep=;\n" + as_csv(ROWS, ";"),
        as_csv([["Free French, 1944"], [], *ROWS[:3], [""] * 8, *ROWS[3:]]),
        as_csv([*ROWS, ["Total", "", "", "", 19, "", "", ""]]),
        as_csv([*ROWS[:3], ROWS[0], *ROWS[3:]]),
        as_csv([row[::-1] for row in ROWS]),
        as_csv([EVERYDAY, *ROWS[1:]]),
        as_csv([*ROWS[:2], *(["", row[1], "", "", *row[4:]] for row in ROWS[2:4]), ROWS[4]]),
        as_csv([*ROWS[:3], ROWS[4], ROWS[3]]),
        as_csv(ROWS).replace(",9,", ",9.0,"),
        "\n".join(f"| {' | '.join(map(str, r))} |" for r in [ROWS[0], ["---"] * 8, *ROWS[1:]]),
        as_csv(ROWS).replace(",9,", ",9.00E+00,"),
        as_workbook(ROWS),
        as_workbook([["Free French"], [], *([None, *row] for row in ROWS)]),
    ],
    ids=range(18),
)
def test_a_sheet_reads_the_same_however_it_is_saved(read, data):
    reading = read(data)
    assert outline(reading) == [
        ("Régiment", [("HQ", 5), ("1ère Cie", 9), ("Mortars, heavy", 3)]),
        ("Chars", [("Sherman", 2)]),
    ]
    regiment, tanks = reading.force.units
    assert (regiment.quality, tanks.quality, tanks.arm, tanks.arrives) == (
        "elite",
        "poor",
        "tanks",
        2,
    )
    (mortar,) = regiment.elements[2].weapons
    assert (mortar.name, mortar.kind, mortar.points) == ('4.2" mortar', "mortar", 9)
    assert not reading.problems


def test_sheets_with_few_columns():
    assert outline(read_text("Company\tFigs\nA Coy\t8\nHQ\tCO + 3", RAPID_FIRE)) == [
        ("A Coy", [("A Coy", 8)]),
        ("HQ", [("HQ", 4)]),
    ]
    typed = read_text("Unit,Type,Qty,Figs\nBn,Rifle Coy,2,8\n,MMG,1,3\nSqn,Panther,3,", RAPID_FIRE)
    assert outline(typed) == [
        ("Bn", [("Rifle Coy 1", 8), ("Rifle Coy 2", 8), ("MMG", 3)]),
        ("Sqn", [("Panther", 3)]),
    ]


def test_an_impetus_sheet_has_a_unit_on_each_row():
    text = "Unit,Type,VBU,I,Notes\nHastati,FP,5,2,pilum\nHastati,FP,5,2,\nEquites,CM,4,1,general"
    units = read_text(text, game_named("impetus")).force.units
    assert [(u.type, u.vbu, u.throws, u.general) for u in units] == [
        ("fp", 5, "pilum", False),
        ("fp", 5, None, False),
        ("cm", 4, None, True),
    ]


def test_every_cell_that_is_left_out_is_named():
    text = (
        "Unit,Element,Quality,Figures,Points\n"
        "Bn,A,elite,8,40\nBn,B,poor,8,40\nBn,C,superb,8,40\nBn,D,elite,8.5,40\nBn,E,elite,8,40,7\n"
    )
    reading = read_text(text, RAPID_FIRE)
    assert outline(reading) == [("Bn", [("A", 8), ("B", 8), ("C", 8), ("E", 8)])]
    quoted = {1: "“Points”", 3: "“Poor”", 4: "“superb”", 5: "“8.5”", 6: "more cells"}
    assert [p.line for p in reading.problems] == [*quoted]
    assert all(quoted[p.line] in p.text for p in reading.problems)


@pytest.mark.parametrize("cell", ["6/8", "-3", "about 8", "1.05E+01", "#REF!"])
def test_half_a_strength_is_never_used(cell):
    reading = read_text(f"Unit,Figs\nA Coy,8\nB Coy,{cell}", RAPID_FIRE)
    assert outline(reading) == [("A Coy", [("A Coy", 8)])]
    assert any(cell in problem.text for problem in reading.problems)


def test_a_workbook_says_which_sheets_and_formulas_it_could_not_use(read):
    reading = read(
        as_workbook([["Club notes"]], [*ROWS, ["Chars", "Stuart", "", "", "=1+1"]]), "a.xlsx"
    )
    assert [(p.line, p.text.split(" is ")[0]) for p in reading.problems] == [
        (0, "Sheet “Tab 1”"),
        (6, "Strength “=1+1”"),
    ]


def packed(name, size):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, b" " * size)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (as_workbook([]), "empty"),
        (bytes(range(256)), "not a text file"),
        (b"%PDF-1.4", "a PDF"),
        (b"\xd0\xcf\x11\xe0", "old or password-protected"),
        (as_workbook(ROWS)[:2000], "cut short"),
        (as_csv(ROWS)[:-12], "cut short"),
        (as_csv(ROWS).partition("heavy")[0], "never closed"),
        (as_csv(ROWS).encode("utf-16")[:-1], "cut short"),
        (as_csv(ROWS[1:]), "No header"),
        (as_csv(ROWS[:1]), "No unit"),
        (packed("content.xml", 10), "not an .xlsx"),
        (packed("xl/sharedStrings.xml", 20_000_001), "unpacks to more than"),
        (b"a" * 5_000_001, "5 MB"),
        ("Unit,Figs" + ",x" * 99, "100 columns"),
        ("Unit,Figs\n" + "".join(f"U{n},8\n" for n in range(501)), "at most 500 units"),
    ],
    ids=range(16),
)
def test_refusals_name_the_file_and_the_cause(read, data, cause):
    with pytest.raises(BadFile, match=f"force.csv.*{cause}"):
        read(data)
