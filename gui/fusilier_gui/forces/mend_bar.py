"""What the lines in hand were taken for, and the ways to put that right with no retyping."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from fusilier.battle import Rules
from fusilier.errors import FusilierError
from fusilier.game import AnyGame
from fusilier.rosters import Remark, mending
from fusilier.rosters.catalogue import IGNORED, additions, forget, teach
from fusilier.rosters.remarks import Entry
from fusilier_gui.forces.list_box import ListBox
from fusilier_gui.forces.new_type import NewType
from fusilier_gui.forces.takers import Takers
from fusilier_gui.theme import theme
from fusilier_gui.widgets.basics import Label, column, holding, row
from fusilier_gui.widgets.buttons import Button, Buttons, ButtonSpec, Caption
from fusilier_gui.widgets.inputs import Search, Stepper
from fusilier_gui.widgets.key_names import native
from fusilier_gui.widgets.segments import Segments

_ORDERS = {"side": "Side", "title": "Title", "unit": "Unit", "element": "Element", "note": "Note"}
_OPENERS = ("side", "title")  # of several lines, only the first is one
_NOTES = ("prose", "briefing", "footer", "greeting", "option")
_LIKE = {"heading": "title", **dict.fromkeys(_NOTES, "note")}


class MendBar(QWidget):
    """It writes its corrections into the box. `mended` says that the list must be read again."""

    mended = Signal()

    def __init__(self, game: AnyGame, rules: Rules, box: ListBox) -> None:
        super().__init__()
        self._box, self._problems = box, tuple[Remark, ...]()
        self._figures: Mapping[tuple[int, int], int] = {}
        self._taught: list[str] = []
        self._has_generals = game.vocabulary.solitary
        self._one_to_a_line = partial(mending.one_to_a_line, game=game, rules=rules)
        self._settings_of = partial(mending.settings_of, game=game, rules=rules)
        self.takers = Takers(box, self)
        self.takers.given.connect(self.mended)
        self._with_number = partial(mending.with_number, game=game, rules=rules)
        self.about, self._about = Label(role="quiet"), ""
        self._ok = Button(act=self._pass, key=native("F7"), height=30)
        self._next = Button("Next to check", partial(box.go_to_flag, 1), native("F8"), height=30)
        QShortcut(QKeySequence("F7"), self, self._pass)
        QShortcut(QKeySequence("F8"), self, partial(box.go_to_flag, 1))
        QShortcut(QKeySequence("Shift+F8"), self, partial(box.go_to_flag, -1))
        head = row(self.about, self._ok, self._next, gap=6)
        head.setStretch(0, 1)
        head.addStrut(theme.px(30))  # so that the list does not jump as the buttons come and go
        orders = {
            k: v for k, v in _ORDERS.items() if k != "element" or not game.vocabulary.solitary
        }
        self.order = Segments("This line is", orders)
        self.order.chosen.connect(self._set_order)
        self.kind = Search("Type", partial(mending.types, game, rules))
        self.kind.setPlaceholderText("Type: search or choose")
        self.kind.chosen.connect(self._set_type)
        self.kind.missed.connect(self._say_missed)
        self.numbers = {"count": Stepper("Count")}
        if not game.vocabulary.solitary:
            self.numbers["figures"] = Stepper("Figures")
        fields = row()
        for tag, stepper in self.numbers.items():
            stepper.entry.setPlaceholderText("–")
            stepper.stepped.connect(partial(self._step, tag))
            stepper.entry.editingFinished.connect(partial(self._typed, tag))
            fields.addWidget(Caption(tag.capitalize(), ""))
            fields.addWidget(stepper)
        fields.addWidget(self.kind, 1)
        self.offers = Buttons(height=30)
        self.offers.setMinimumHeight(theme.px(30))
        # The bar grows upwards, so with the offers on top a second row of them moves no control.
        self._controls = holding(column(self.offers, head, self.order, fields, gap=5))
        self.new_type = NewType(game, rules)
        self.new_type.closed.connect(self._close_new_type)
        self.setLayout(column(self._controls, self.new_type))
        box.cursorPositionChanged.connect(self._show)
        box.selectionChanged.connect(self._show)

    def set(self, problems: tuple[Remark, ...], figures: Mapping[tuple[int, int], int]) -> None:
        """`figures` are what each thing came to, by its line and column."""
        self._problems, self._figures = problems, figures
        self._taught = [word for word, _ in additions().words]
        self._show()

    @property
    def _has_several(self) -> bool:
        """Whether the selection is of other lines than the cursor's. A sheet takes no tags."""
        return bool(self._box.lines) and self._box.selected != [self._box.place[0]]

    @property
    def _text(self) -> str:
        return self._box.line(self._box.place[0])

    def _entry(self) -> Entry | None:
        """The thing under the cursor, or the last before it: "3 crew" are some weapon's."""
        number, at = self._box.place
        entries = line.entries if (line := self._box.lines.get(number)) else ()
        meant = (each for each in entries if at < each.end or not each.is_carried)
        before = sorted((each for each in meant if each.start <= at), key=lambda e: e.start)
        under = [each for each in before if at <= each.end]
        return (under or before)[-1] if before else next(iter(entries), None)

    def _remarks(self) -> list[Remark]:
        return [each for each in self._problems if each.line == self._box.place[0] and each.strange]

    def _strange(self) -> str:
        """The words that setting a type would teach. A sheet has no entries, only remarks."""
        if entry := self._entry():
            return mending.teachable(entry, self._text)
        return next((each.strange for each in self._remarks()), "")

    def _show(self) -> None:
        self.new_type.hide()
        self._controls.show()
        self._next.setVisible(bool(self._box.marked))
        self._ok.setVisible(bool(self._passable()))
        if self._has_several:
            self._show_several(self._box.selected)
        else:
            self._show_one()

    def _show_several(self, numbers: list[int]) -> None:
        """Only what can be said of whole lines."""
        first, last = numbers[0], numbers[-1]
        self._about = f"Lines {first} to {last}" if first < last else f"Line {first}"
        self.about.say(self._about)
        lost = any(mending.leaves_out(self._problems, number) for number in self._passable())
        label = "Right without what is left out" if lost else "Right as they are"
        self._ok.set(self._ok.spec._replace(label=label))
        kinds = set(map(self._order_of, numbers))
        self.order.setEnabled(True)
        self.order.set("" if len(kinds) > 1 else kinds.pop())
        self.kind.set("")
        self.kind.setEnabled(False)
        for stepper in self.numbers.values():
            stepper.setEnabled(False)
            stepper.entry.set("")
        tagged = any(mending.without_tags(text) != text for text in map(self._box.line, numbers))
        undo = partial(self._change, numbers, mending.without_tags)
        self.offers.set([ButtonSpec("Read them as typed", undo)] if tagged else [])

    def _show_one(self) -> None:
        number, entry = self._box.place[0], self._entry()
        line = self._box.lines.get(number)
        called = entry.name if entry else self._strange()
        about = f"Line {number}: {called}" if called else f"Line {number}"
        self._about = about if line or called else "Click a line to say what it is."
        self.about.say(self._about)
        # "Right as it is" would sound like keeping a tank that is about to be dropped.
        label = "Right as it is"
        if mending.leaves_out(self._problems, number):
            label = "Right without it" if number in self._box.tallies else "Leave it out"
        self._ok.set(self._ok.spec._replace(label=label))
        self.order.setEnabled(line is not None)
        self.order.set(self._order_of(number))
        self.kind.setEnabled(bool(entry or called))
        self.kind.set(entry.type if entry else "")
        for tag, stepper in self.numbers.items():
            stepper.setEnabled(entry is not None and (tag == "count" or entry.takes_figures))
            stepper.entry.set(str(self._number(tag) or ""))
        self.offers.set(self._offers())

    def _order_of(self, number: int) -> str:
        line = self._box.lines.get(number)
        return _LIKE.get(line.kind, line.kind) if line else ""

    def _offers(self) -> list[ButtonSpec]:
        number, text, entry = self._box.place[0], self._text, self._entry()
        line = self._box.lines.get(number)
        offers = [
            ButtonSpec(f"{each.strange} → {offer}", partial(self._respell, each.strange, offer))
            for each in self._remarks()[:2]
            for offer in each.offers
            if each.strange in text
        ]
        if strange := self._strange():
            offers.append(ButtonSpec(f"Always ignore “{strange}”", partial(self._teach, IGNORED)))
            offers.append(ButtonSpec("Add to the catalogue…", self._open_new_type))
        flagged = line and number in self._box.marked
        if flagged and (apart := self._one_to_a_line(text)) != text:
            offers.append(ButtonSpec("One thing to a line", partial(self._set_out, apart)))
        if (
            self._has_generals
            and entry
            and number in self._box.tallies
            and "general" not in text.lower()
        ):
            led = mending.with_general(text, entry)
            offers.append(ButtonSpec("The general is with it", partial(self._rewrite, led)))
        unused = line and line.kind in _NOTES and not any(s.taken == "field" for s in line.spans)
        if unused and self.takers.lines() and (said := self._settings_of(text)):
            ask = partial(self.takers.ask, said, self.offers)
            offers.append(ButtonSpec(f"Give “{said}” to…", ask))
        for word in mending.taught_in(text, self._taught)[:1]:
            offers.append(ButtonSpec(f"Forget “{word}”", partial(self._forget, word)))
        if (bare := mending.without_tags(text)) != text:
            offers.append(ButtonSpec("Read it as typed", partial(self._rewrite, bare)))
        return offers

    def _number(self, tag: str) -> int | None:
        if not (entry := self._entry()):
            return None
        came_to = self._figures.get((self._box.place[0], entry.start))
        return entry.number if tag == "count" else came_to or entry.figures

    def _rewrite(self, text: str) -> None:
        """The cursor stays on the thing in hand, which the next click is then about too."""
        entry = self._entry()
        self._box.rewrite({self._box.place[0]: text}, entry.start if entry else 0)
        self.mended.emit()

    def _set_out(self, lines: str) -> None:
        self._box.rewrite({self._box.place[0]: lines})
        self.mended.emit()

    def _change(self, numbers: list[int], change: Callable[[str], str]) -> None:
        """Several lines stay selected, for the next click."""
        if numbers and not self._has_several:
            self._rewrite(change(self._text))
        elif numbers:
            start, end = self._box.anchor, self._box.place[0]
            self._box.rewrite({number: change(self._box.line(number)) for number in numbers})
            self._box.select(start, end)
            self.mended.emit()

    def _passable(self) -> list[int]:
        box = self._box
        flagged = box.marked & box.lines.keys()  # a sheet has no such lines
        return [n for n in box.selected if n in flagged and not mending.is_ok(box.line(n))]

    def _pass(self) -> None:
        self._change(self._passable(), mending.with_ok)

    def _set_order(self, order: str) -> None:
        selected = self._box.selected
        numbers = selected[:1] if order in _OPENERS else selected
        self._change(numbers, partial(mending.with_order, order=order))

    def _set_number(self, entry: Entry, tag: str, value: int) -> None:
        self._rewrite(self._with_number(self._text, entry, tag, self._number(tag), value))

    def _step(self, tag: str, by: int) -> None:
        if entry := self._entry():
            self._set_number(entry, tag, min(999, max(1, (self._number(tag) or 1) + by)))

    def _typed(self, tag: str) -> None:
        box, entry = self.numbers[tag].entry, self._entry()
        text = box.text().strip()
        if entry and box.isModified() and text.isascii() and text.isdecimal() and len(text) < 4:
            box.setModified(False)
            self._set_number(entry, tag, int(text))

    def _respell(self, word: str, offer: str) -> None:
        self._rewrite(self._text.replace(word, offer))

    def _say_missed(self, typed: str) -> None:
        self.about.say(f"⚠ No type is called “{typed}”." if typed else self._about)

    def _set_type(self, name: str) -> None:
        """The tag goes in even where the word is taught, so that a clubmate reads the same list."""
        entry = self._entry()
        said = self._teach(name) if self._strange() else ""
        if entry:
            self._rewrite(mending.with_tag(self._text, entry.start, entry.end, "type", name))
        self._box.setFocus()
        if said:
            self.about.say(said)

    def _open_new_type(self) -> None:
        self.new_type.ask(self._strange())
        self._controls.hide()

    def _close_new_type(self, added: str) -> None:
        self._box.setFocus()
        self._show()
        if added:
            self.mended.emit()
            self.about.say(f"✓ “{added}” is in your catalogue.")

    def _teach(self, meaning: str) -> str:
        word = self._strange()
        done = f"From now on “{word}” is {meaning or 'ignored'}"
        return self._keep(partial(teach, word, meaning), done, f"“{word}” could not be remembered")

    def _forget(self, word: str) -> None:
        self._keep(partial(forget, word), f"“{word}” is forgotten", f"“{word}” is still taught")

    def _keep(self, change: Callable[[], None], done: str, failed: str) -> str:
        """Change the taught words, and say how that went."""
        try:
            change()
        except FusilierError as error:
            said = f"⚠ {failed}. {error}"
        else:
            said = f"✓ {done}."
        self.mended.emit()
        self.about.say(said)
        return said
