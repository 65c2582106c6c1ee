import csv
from pathlib import Path

import pytest
from openpyxl import Workbook
from PySide6.QtCore import QLocale, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fusilier.games import game_named
from fusilier.rosters import read_text
from fusilier.rosters.catalogue import own_catalogue
from fusilier.rosters.editing import Place
from fusilier_gui.forces import editor
from fusilier_gui.forces.list_colours import colour_of
from fusilier_gui.widgets import progress
from fusilier_gui.widgets.inputs import Dropdown
from support.pages import pick
from support.table import settle

RAPID_FIRE = game_named("rapid-fire")
LISTS = Path(__file__).parents[1] / "engine/rosters/lists"


@pytest.fixture
def paste(table):
    def paste(text):
        at = table()
        at.window.new_battle()
        QApplication.clipboard().setText(text)
        at.keys("Ctrl+V")
        return at, at.window.page.over

    return paste


def click(page, line, word):
    """On a word of the list."""
    box = page.box
    cursor = box.document().find(word, box.document().findBlockByNumber(line - 1).position())
    cursor.setPosition(cursor.position() - 1)
    QTest.mouseClick(box.viewport(), Qt.MouseButton.LeftButton, pos=box.cursorRect(cursor).center())


def say(page, order):
    page.mend.order.buttons[order].click()


def search(page, words):
    """For a type, taking the first that is found."""
    QTest.mouseClick(page.mend.kind, Qt.MouseButton.LeftButton)
    for key in (*words, Qt.Key.Key_Return):
        if not (popup := QApplication.activePopupWidget()):
            page.activateWindow()  # offscreen, a popup that closes does not give the focus back
            settle()
        QTest.keyClick(popup or page.mend.kind, key)
    page.activateWindow()
    settle()


def click_at(sheet, top):
    QTest.mouseClick(sheet.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(150, int(top) + 8))


def outline(page):
    return [(u.name, [e.strength for e in u.elements]) for u in page.reading.force.units]


def test_the_margin_shows_what_each_line_came_to_and_follows_a_correction(paste):
    _, page = paste("1st Bn\n  2 x Coy (8 figs each)\n  Sherman")
    box, margin = page.box, page.box.margin
    assert box.tallies == {2: "2 × 8 figs", 3: "1 vehicle"}
    assert margin.isVisible()
    assert margin.geometry().left() > box.viewport().geometry().right()
    click(page, 3, "Sherman")
    before = margin.grab().toImage()
    say(page, "note")
    assert box.tallies == {2: "2 × 8 figs"}
    assert margin.grab().toImage() != before


def test_a_line_that_is_made_a_side_brings_that_side_into_view(paste):
    _, page = paste("2 Shermans\n1 Stuart\n3 Grants")
    click(page, 3, "Grants")
    say(page, "side")
    assert page.side.value == "1"


def test_a_screen_reader_is_told_what_stands_beside_the_line(paste):
    _, page = paste("1st Battalion\n  2 x Rifle Coy (8 figs each)\n  3 Wombats")
    box = page.box
    box.go_to(2)
    assert box.accessibleDescription() == "Line 2, element, 2 × 8 figs"
    box.go_to(3)
    assert box.accessibleDescription() == "Line 3, element, to check"


def test_a_sheet_has_no_margin(paste):
    _, page = paste("Unit,Element,Strength\n1st Bn,A Coy,8")
    assert outline(page) == [("1st Bn", [8])]
    assert page.box.margin.width() == 0


def test_each_word_is_coloured_by_what_it_was_taken_for(paste):
    _, page = paste("🎲 Bn (elite)\n  2 x Coy (8 figs each, muddy)")
    shown = page.box.extraSelections()
    colours = {
        each.cursor.selectedText(): each.format.foreground().color().name() for each in shown
    }
    taken = {"elite": "field", "2 x": "count", "Coy": "type", "8 figs": "strength"}
    assert {word: colours[word] for word in taken} == {w: colour_of(t) for w, t in taken.items()}
    assert colours["muddy"] == colour_of("strange")
    assert [line.kind for line in page.box.lines.values()] == ["unit", "element"]


def test_a_click_makes_a_line_a_unit_an_element_or_a_note(paste):
    at, page = paste(
        "1st Bn\n  A Coy 8 figs\n  3 Shermans\n\n2 x MMG (3 crew each)\nbring 2 Tigers"
    )
    click(page, 6, "bring")
    say(page, "note")
    assert outline(page) == [("1st Bn", [8, 3]), ("MMG", [3, 3])]
    click(page, 3, "Shermans")
    say(page, "unit")
    assert outline(page) == [("1st Bn", [8]), ("Shermans", [3]), ("MMG", [3, 3])]
    at.click("Read it as typed")
    click(page, 5, "MMG")
    say(page, "element")
    assert (outline(page), page.reading.problems) == ([("1st Bn", [8, 3, 3, 3])], ())
    page.box.undo()
    assert "{element}" not in page.box.toPlainText()


def test_a_flagged_paragraph_is_set_out_so_that_one_thing_can_be_mended(paste):
    text = "2 Stuarts, 1 Humber\nSqn: 3 Shermans, 2 Wombats and a Firefly"
    at, page = paste(text)
    click(page, 1, "Stuarts")
    assert "One thing to a line" not in [button.spec.label for button in at.buttons()]
    click(page, 2, "Shermans")
    at.click("One thing to a line")
    assert (page.box.line(4), page.box.marked, page.box.place[0]) == ("  2 Wombats", {4}, 2)
    page.box.undo()
    assert page.box.toPlainText() == text


def test_a_click_sets_the_count_or_the_figures_of_one_thing_on_a_line(paste):
    at, page = paste("1st Bn\n  A Sqn: 2 Shermans, 1 Stuart\n  B Coy (8 figs)")
    click(page, 2, "Stuart")
    page.mend.numbers["count"].stepped.emit(1)
    page.mend.numbers["count"].stepped.emit(1)
    click(page, 3, "Coy")
    page.mend.numbers["figures"].entry.start_typing()
    at.type("11")
    page.box.setFocus()
    assert outline(page) == [("1st Bn", [2, 3, 11])]


@pytest.mark.parametrize(
    ("lines", "word", "strengths"),
    [
        ("Rifle company", "company", [9]),
        ("Vickers MMG", "MMG", [4]),
        ("Support Coy: MMG (3 crew), mortar (2 crew)", "2 crew", [3, 3]),
        ("A Coy 7 figs\n  B Coy - as above", "B Coy", [7, 8]),
        ("24 riflemen", "riflemen", [25]),
        ("12 Cavalry", "Cavalry", [13]),
        ("2 MMG teams - 6 figs", "MMG", [4, 4]),
    ],
)
def test_figures_step_from_what_the_thing_came_to(paste, lines, word, strengths):
    _, page = paste(f"1st Bn\n  {lines}")
    click(page, 2, word)
    assert page.mend.numbers["figures"].entry.text() == str(strengths[-1] - 1)
    page.mend.numbers["figures"].stepped.emit(1)
    assert (outline(page), page.reading.problems) == ([("1st Bn", strengths)], ())


@pytest.mark.parametrize(
    ("line", "word", "shown", "strengths"),
    [
        ("3 companies of 7", "companies", "3", [7, 7, 7, 7]),
        ("3 companies of 7, one with a PIAT", "companies", "3", [7, 7, 7, 7]),
        ("4 Shermans (1 Firefly)", "Shermans", "4", [4, 1]),
        ("2 companies of 8 and one of 6", "companies", "2", [8, 8, 8, 6]),
        ("a three-tank Cromwell troop", "Cromwell", "3", [4]),
    ],
)
def test_a_count_steps_from_the_lines_own_and_changes_nothing_else(
    paste, line, word, shown, strengths
):
    _, page = paste(f"1st Bn\n  {line}")
    click(page, 2, word)
    assert page.mend.numbers["count"].entry.text() == shown
    page.mend.numbers["count"].stepped.emit(1)
    assert outline(page) == [("1st Bn", strengths)]


def test_one_term_of_a_sum_is_changed_where_it_stands(paste):
    _, page = paste("1st Bn: 5 + 8 + 7")
    click(page, 1, "8")
    page.mend.numbers["figures"].stepped.emit(1)
    assert page.box.line(1) == "1st Bn: 5 + 9 + 7"


@pytest.mark.parametrize("word", ["company", "Stuart"])
def test_a_vehicle_and_a_body_of_listed_parts_have_no_figures_to_step(paste, word):
    _, page = paste("1st Bn\n  MG company: 2 Maxims\n  Stuart")
    click(page, 2, word)
    assert not page.mend.numbers["figures"].isEnabled()


def test_a_click_beyond_a_line_is_about_its_men_and_one_on_their_weapon_about_that(paste):
    _, page = paste("1st Bn\n  A Coy 8 figs, PIAT")
    click(page, 2, "PIAT")
    assert page.mend.about.text() == "Line 2: PIAT"
    QTest.keyClick(page.box, Qt.Key.Key_End)
    assert page.mend.about.text() == "Line 2: A Coy"


def test_a_row_leads_to_its_own_words_in_the_line(paste):
    _, page = paste("1st Bn\n  Support Coy: mortar (3 crew), MMG (3 crew)")
    click_at(page.preview, page.preview.row_of(Place(0, 1)).top)
    assert page.mend.about.text() == "Line 2: MMG"


def test_a_click_is_undone_though_the_list_has_lost_the_focus(paste):
    at, page = paste("3 Shermans")
    page.mend.numbers["count"].stepped.emit(1)
    at.window.setFocus()
    at.keys("U")
    assert page.box.toPlainText() == "3 Shermans {count 4}"
    at.keys("Ctrl+Z")
    assert page.box.toPlainText() == "3 Shermans"
    at.keys("Ctrl+Y")
    assert page.box.toPlainText() == "3 Shermans {count 4}"


def test_a_word_that_was_taught_by_mistake_is_forgotten(paste):
    at, page = paste("3 x Shermun\n1 Stuart")
    at.click("Always ignore “Shermun”")
    at.click("Forget “Shermun”")
    at.click("Shermun → Sherman")
    assert outline(page) == [("Sherman", [3]), ("Stuart", [1])]


def test_a_list_for_another_game_is_read_as_that_and_given_its_general(paste):
    at, page = paste("2 x Knights (CP, VBU 6, I 4, VD 3)\nSpearmen (FP, VBU 5, I 1, VD 2)")
    at.click("Read it as Basic Impetus")
    page = at.window.page.over
    assert not page.other_game.isVisible()
    click(page, 2, "Spearmen")
    at.click("The general is with it")
    assert [unit.general for unit in page.reading.force.units] == [False, False, True]


def test_the_margin_does_not_shrink_under_the_pointer(paste):
    _, page = paste("1st Bn\n  3 x Coy (8 figs each) in lorries\n  MMG")
    width = page.box.margin.width()
    click(page, 2, "Coy")
    say(page, "note")
    assert page.box.margin.width() == width


def test_all_of_a_wrapped_line_is_brought_into_view(paste):
    at, page = paste("Sqn\n" + "  1 Stuart\n" * 40 + "  3 x Tigr" + ", 1 Stuart" * 12 + "\n" * 5)
    at.keys("F8")
    settle()
    box = page.box
    band = box.blockBoundingGeometry(box.textCursor().block()).translated(box.contentOffset())
    assert box.fontMetrics().height() * 2 <= band.height()
    assert band.bottom() <= box.viewport().height()


def test_a_near_miss_is_offered_and_a_word_is_taught_once(paste):
    at, page = paste("3 x Shermun\n2 x Ronson")
    assert page.reading is None
    click(page, 1, "Shermun")
    at.click("Shermun → Sherman")
    click(page, 2, "Ronson")
    search(page, "firefl")
    assert page.box.toPlainText() == "3 x Sherman\n2 x Ronson {type Firefly}"
    assert outline(page) == [("Sherman", [3]), ("Ronson", [2])]
    assert read_text("4 Ronsons", RAPID_FIRE).force.units[0].elements[0].gun == 1


def test_a_type_is_found_by_any_of_its_names_and_enter_never_leaves_the_page(paste):
    at, page = paste("2 x Sherman")
    search(page, "pz iv")
    assert page.mend.kind.text() == "Panzer IV"
    search(page, "no such thing")
    assert page.mend.kind.text() == "Panzer IV"
    assert "No type is called “no such thing”" in page.mend.about.text()
    assert (at.window.page.over, page.box.toPlainText()) == (page, "2 x Sherman {type Panzer IV}")


@pytest.mark.parametrize(("flags", "warned"), [(6, False), (7, True)])
def test_many_flags_ask_for_every_unit_to_be_checked(paste, flags, warned):
    _, page = paste("".join(f"{letter} Coy 8 figs (muddy)\n" for letter in "ABCDEFG"[:flags]))
    assert ("check every unit" in page.remarks.accessibleDescription()) == warned


def test_the_flagged_lines_are_stepped_through_and_passed(paste):
    at, page = paste("1st Bn\n  A Coy 8 figs (muddy)\n  B Coy 8 figs\n  C Coy 8 figs (sleepy)")
    before, visited = page.reading.force, []
    for key in ("F8", "F8", "F8", "Shift+F8"):
        at.keys(key)
        visited.append(page.box.place[0])
    assert visited == [2, 4, 2, 4]
    at.click("Right as it is")
    assert (page.box.line(4), page.box.marked) == ("  C Coy 8 figs (sleepy) {ok}", {2})
    at.click("Next to check")
    at.keys("F7 F7")
    assert page.box.line(2).count("{ok}") == 1
    assert (page.reading.force, page.reading.problems) == (before, ())
    assert page.remarks.accessibleDescription().startswith("1 unit made · nothing flagged")
    assert "Next to check" not in [button.spec.label for button in at.buttons()]
    at.click("Read it as typed")
    assert page.box.marked == {2}


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("3 x Wombat", "Leave it out"),
        ("1 Stuart, 1 Wombat", "Right without it"),
        ("Dave says he will bring two Tigers if he can.", "Leave it out"),
    ],
)
def test_a_line_whose_troops_would_be_lost_is_not_called_right(paste, line, label):
    at, page = paste(f"Sqn\n  2 x Sherman\n  {line}")
    before = page.reading.force
    at.keys("F8")
    assert "Right as it is" not in [button.spec.label for button in at.buttons()]
    at.click(label)
    assert (page.reading.force, page.reading.problems) == (before, ())


def test_the_controls_stay_under_the_pointer_when_the_offers_take_two_rows(paste):
    at, page = paste("Sqn\n  1 Stuart (muddy)\n  3 x Tigr II\n  1 Stuart (sleepy)")
    places, heights = set(), set()
    for _ in range(3):
        at.click("Next to check")
        settle()
        places.add(page.mend.order.mapTo(page, QPoint()).y())
        heights.add(page.mend.offers.height())
    assert (len(places), len(heights)) == (1, 2)


def test_the_line_in_hand_stays_in_view_as_the_bar_grows(paste):
    at, page = paste("Sqn\n" + "  1 Stuart\n" * 40 + "  3 x Tigr II\n" + "  1 Stuart\n" * 5)
    at.keys("F8")
    settle()
    assert page.box.viewport().rect().contains(page.box.cursorRect().center())


def test_a_line_leads_to_its_rows_and_a_row_or_a_remark_to_its_line(paste):
    battalions = (f"{n}th Bn\n  2 x Coy (8 figs each)\n  MMG (3 crew)\n" for n in range(4, 12))
    _, page = paste("".join(battalions) + "  PIAT (2 crew, muddy)")
    click(page, 2, "Coy")
    assert page.preview.lit == {Place(0, 0), Place(0, 1)}
    click_at(page.remarks, 24)
    assert (page.box.place[0], page.preview.lit) == (25, {Place(7, 3)})
    assert page.preview.top > 0
    click_at(page.preview, page.preview.row_of(Place(7, 1)).top - page.preview.top)
    assert page.box.place[0] == 23


def test_a_second_click_is_about_the_same_thing_as_the_first(paste):
    _, page = paste("Sqn\n  2 Shermans, 1 Stuart")
    page.box.go_to(2)
    for _ in range(3):
        page.mend.numbers["count"].stepped.emit(1)
    assert outline(page) == [("Sqn", [5, 1])]


def test_an_unknown_word_is_added_to_the_catalogue(paste):
    at, page = paste("2 x Sherman\n3 x Wombat")
    assert not [b for b in at.buttons() if "catalogue" in b.spec.label]
    click(page, 2, "Wombat")
    at.click("Add to the catalogue")
    at.keys("Esc")
    assert (at.window.page.over, own_catalogue().exists()) == (page, False)
    at.click("Add to the catalogue")
    form = page.mend.new_type
    pick(form.kind, "Mortar")
    assert [fact for fact, box in form.facts.items() if box.isVisible()] == ["calibre"]
    assert form.hint.isVisible()
    pick(form.kind, "Tank")
    form.facts["calibre"].setFocus()
    at.keys("8 8 Tab 7 1 Tab x Enter")
    assert "“x”" in form.error.text()
    at.keys("Backspace 7 0 Enter")
    wombat = page.reading.force.units[-1].elements[-1]
    assert (wombat.strength, wombat.gun, wombat.armour) == (3, 1, "A")
    assert (form.isVisible(), page.reading.problems) == (False, ())


def test_a_word_in_a_sheet_is_taught_too(paste):
    _, page = paste("Unit,Element,Qty\nSqn,Sherman,2\nSqn,Ronson,3")
    click(page, 3, "Ronson")
    search(page, "sherman")
    assert outline(page) == [("Sqn", [2, 3])]


def test_the_margin_cuts_no_sides_name_short(paste):
    _, page = paste(
        "The Thursday Irregulars {side}\nBe bold, and be quick.\n3 Shermans\n\nGerman\n2 StuGs"
    )
    assert page.box.tallies[2] == "first side only"


def test_the_margin_says_what_a_write_ups_lines_came_to(paste):
    british, german = "British\nBe bold, and be quick.\n3 Shermans", "German\n2 StuGs"
    terms = "Terrain: flat.\nTurns: 8\nVictory points\nMill: 3\n1 VP per gun destroyed"
    _, page = paste(f"{british}\n\n{german}\n\n{terms}")
    assert page.box.tallies == {
        2: "British only",
        3: "3 vehicles",
        6: "2 vehicles",
        8: "for everybody",
        9: "8 turns",
        11: "3 points",
        12: "points for losses",
    }
    assert "Enemy guns: 1 point each" in page.terms.text()


def test_a_whole_scenario_pastes_as_one_text(paste):
    sides = (LISTS / f"scenario-book-{side}.txt" for side in ("attacker", "defender"))
    at, page = paste("The mill\n\n" + "\n".join(path.read_text("utf-8") for path in sides))
    assert "8 turns" in page.terms.text()
    page.side.buttons["1"].click()
    assert page.preview.force.side.name == "German"
    page.box.go_to(7)
    assert page.preview.force.side.name == "British"
    at.keys("Ctrl+Enter Enter")
    assert (at.battle.name, at.battle.turn_limit) == ("The mill", 8)
    assert [each.points for each in at.battle.objectives] == [3, 2]
    assert [len(at.battle.units_of(side)) for side in (0, 1)] == [6, 5]


def test_so_does_a_workbook_with_a_column_of_sides(paste, tmp_path):
    book = Workbook()
    for row in ("Side Unit Figs", "British Rifles 8", "German Grenadiers 9", "German Pioneers 4"):
        book.active.append(row.split())
    book.save(tmp_path / "both.xlsx")
    at, page = paste("")
    page.take(tmp_path / "both.xlsx")
    at.keys("Ctrl+Enter Enter")
    assert [[u.strength for u in at.battle.units_of(side)] for side in (0, 1)] == [[8], [9, 4]]


def test_a_long_reading_can_be_cancelled_or_typed_over(paste, monkeypatch, qtbot):
    _, page = paste("")
    monkeypatch.setattr(progress, "PATIENCE", 0)
    QTimer.singleShot(0, page.progress.button.click)
    page.take("3 Shermans")
    assert (page.reading, "cancelled" in page.error.text()) == (None, True)
    QTimer.singleShot(0, lambda: page.box.setPlainText("2 Tigers"))
    page.take("3 Shermans")
    assert page.reading is None
    qtbot.waitUntil(lambda: page.reading is not None)
    assert outline(page) == [("Tigers", [2])]


def test_the_editor_offers_a_rider_the_other_elements_of_its_unit(paste):
    at, _ = paste("Bn\n  A Coy 8 figs\n  Lorry")
    at.keys("Ctrl+Enter")
    at.click("Edit")
    page = at.window.page.over
    page.list.picked.emit(Place(0, 0))
    vehicles = page.forms[Place(0, 0)].controls["rides"].findChild(Dropdown)
    assert [vehicles.itemText(n) for n in range(vehicles.count())] == ["None", "2 · Lorry"]
    pick(vehicles, "Lorry")
    assert page.list.force.units[0].elements[0].rides == 2


@pytest.mark.parametrize(("language", "separator"), [("de_DE", ";"), ("en_GB", ",")])
def test_an_exported_csv_has_the_separator_that_excel_expects(tmp_path, language, separator):
    before, force = QLocale(), read_text("A Coy 8 figs", RAPID_FIRE).force
    QLocale.setDefault(QLocale(language))
    try:
        editor.save_csv_for_excel(path := tmp_path / "a.csv", RAPID_FIRE, force)
    finally:
        QLocale.setDefault(before)
    rows = csv.reader(path.read_text("utf-8-sig").splitlines(), delimiter=separator)
    assert next(rows)[:2] == ["Force", "Unit number"]


POST = "1st Bn\n  HQ 5 figs\n  A Coy 8 figs\n\n2 x Tiger\n\n3 x Wombat\n1 x Stuart\n2 x Numbat"


def drag(page, start, end, keys=Qt.KeyboardModifier.NoModifier):
    """Down the margin, from one line to another."""
    tops = {block.blockNumber() + 1: int(top) + 5 for block, top in page.box.visible_blocks()}
    margin, left = page.box.margin, Qt.MouseButton.LeftButton
    QTest.mousePress(margin, left, keys, QPoint(9, tops[start]))
    QTest.mouseMove(margin, QPoint(9, tops[end]))
    QTest.mouseRelease(margin, left, keys, QPoint(9, tops[end]))


@pytest.mark.parametrize(("start", "end"), [(5, 9), (9, 5), (4, 9)])
def test_several_lines_become_notes_at_one_click_and_come_back_in_one_step(paste, start, end):
    _, page = paste(POST)
    drag(page, start, end)
    assert page.mend.about.text() == "Lines 5 to 9"
    assert not page.mend.kind.isEnabled()
    say(page, "note")
    assert (outline(page), page.reading.problems) == ([("1st Bn", [5, 8])], ())
    assert page.box.line(6) == ""
    page.box.undo()
    assert page.box.toPlainText() == POST


def test_shift_and_a_click_select_as_far_as_that_line(paste):
    _, page = paste(POST)
    click(page, 5, "Tiger")
    drag(page, 8, 8, Qt.KeyboardModifier.ShiftModifier)
    assert page.box.selected == [5, 7, 8]


def test_a_selection_that_ends_at_the_start_of_a_line_leaves_that_line_alone(paste):
    _at, page = paste(POST)
    page.box.go_to(8, 0)
    QTest.keyClick(page.box, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    say(page, "note")
    assert [page.box.line(n) for n in (8, 9)] == ["1 x Stuart {note}", "2 x Numbat"]


def test_only_the_first_of_several_lines_starts_a_side(paste):
    _, page = paste("2 Shermans\n1 Stuart\n3 Grants\n2 Matildas")
    drag(page, 3, 4)
    say(page, "side")
    assert page.box.toPlainText() == "2 Shermans\n1 Stuart\n3 Grants {side}\n2 Matildas"


def test_several_flags_are_accepted_at_once_and_the_tags_taken_out_at_once(paste):
    at, page = paste(POST)
    page.box.selectAll()
    at.keys("F7")
    assert (page.box.toPlainText().count("{ok}"), page.reading.problems) == (2, ())
    page.box.selectAll()
    at.click("Read them as typed")
    assert page.box.toPlainText() == POST


def test_several_lines_stay_selected_for_another_click(paste):
    _, page = paste(POST)
    drag(page, 7, 9)
    say(page, "element")
    say(page, "note")
    assert page.box.toPlainText().count("{note}") == 3


def test_passing_several_lines_says_that_some_are_left_out(paste):
    at, page = paste(POST)
    page.box.selectAll()
    assert "Right without what is left out" in [button.spec.label for button in at.buttons()]


def test_one_whole_line_can_still_be_given_a_type(paste):
    _, page = paste(POST)
    page.box.go_to(7, 0)
    QTest.keyClick(page.box, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert (page.mend.about.text(), page.mend.kind.isEnabled()) == ("Line 7: Wombat", True)


def test_a_click_that_wobbles_selects_nothing_though_the_list_has_scrolled(paste):
    _, page = paste("2 x Tiger\n" * 80)
    margin, left = page.box.margin, Qt.MouseButton.LeftButton
    QTest.mousePress(margin, left, pos=QPoint(9, 40))
    page.box.verticalScrollBar().setValue(10)
    QTest.mouseMove(margin, QPoint(10, 41))
    QTest.mouseRelease(margin, left, pos=QPoint(10, 41))
    assert page.box.selected == [3]


def test_a_ruled_line_takes_no_tag(paste):
    _, page = paste("=========\nTiger Hunt\n=========\n3 x Sherman\n2 x Tiger")
    drag(page, 1, 3)
    say(page, "title")
    assert page.reading.force.side.name == "Tiger Hunt"


def test_a_mended_selection_goes_on_from_where_it_started(paste):
    _, page = paste(POST)
    drag(page, 7, 8)
    say(page, "note")
    drag(page, 9, 9, Qt.KeyboardModifier.ShiftModifier)
    assert page.box.selected == [7, 8, 9]


def test_what_a_sentence_says_is_given_to_the_unit_above_it_or_another(paste, qtbot):
    units = "1st Bn: HQ 5 figs, A Coy 8 figs\n2 Tigers & a Panther\n"
    at, page = paste(f"{units}\nRoll for these from turn 3, they arrive on a 5 or 6.")
    click(page, 4, "Roll")
    at.click("Give “arrives in turn 3, arrives on 5” to…")
    menu = page.mend.takers
    assert menu.activeAction() is menu.actions()[1]
    assert "2 Tigers && a Panther" in menu.activeAction().text()
    qtbot.keyClick(menu, Qt.Key.Key_Return)
    read = [(unit.arrives, unit.arrives_on) for unit in page.reading.force.units]
    assert read == [(None, None), (3, 5), (3, 5)]
    assert 4 not in page.box.marked


def test_the_cells_of_a_pasted_table_stand_in_columns(paste):
    _, page = paste("Unit\tElement\tFigures\n1st Dorsets\tHQ\t5\n\tA Coy\t8\n\n2 x Sherman")

    def left_of(word):
        cursor = page.box.document().find(word)
        cursor.setPosition(cursor.selectionStart())
        return page.box.cursorRect(cursor).left()

    assert left_of("Element") == left_of("HQ") == left_of("A Coy") < left_of("Figures")
    assert left_of("Figures") == left_of("5") == left_of("8")
