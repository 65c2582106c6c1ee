"""The panel for whatever form is on the bench: one made by hand if there is one, or generated."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from fusilier.games.rapid_fire.fire_odds import Fire
from fusilier.games.rapid_fire.volley import Volley
from fusilier_gui.bench import Bench
from fusilier_gui.panels.fire_panel import FirePanel
from fusilier_gui.panels.form_panel import FormPanel
from fusilier_gui.theme import theme
from fusilier_gui.widgets.basics import Label, column, holding, row, scrolling
from fusilier_gui.widgets.buttons import Segments
from fusilier_gui.widgets.inputs import Dropdown

Panel = FirePanel | FormPanel
HAND_MADE: dict[type, type[Panel]] = {Fire: FirePanel, Volley: FirePanel}


class OddsPanel(QWidget):
    headed = Signal(str)

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench, self._hidden, self._shown = bench, False, tuple[object, ...]()
        self._made: dict[type[Panel], Panel] = {}
        titles = {procedure.name: procedure.title for procedure in bench.game.procedures}
        tabs = Segments("Which odds", titles, tabs=True)
        self.tabs = (
            tabs if tabs.sizeHint().width() <= theme.px(500) else Dropdown("Which odds", titles)
        )
        self.tabs.chosen.connect(bench.browse)
        self._cover = Label("The numbers are hidden. F2 shows them again.", "quiet", wrap=True)
        self._stack = column(row(self.tabs, None), gap=3)
        self._stack.setContentsMargins(0, 0, 9, 0)
        self._area = scrolling(holding(self._stack))
        self.setLayout(column(self._cover, self._area))
        self._cover.hide()
        bench.changed.connect(self.refresh)

    @property
    def panel(self) -> Panel:
        kind = HAND_MADE.get(type(self._bench.value), FormPanel)
        if kind not in self._made:
            self._made[kind] = kind(self._bench)
            self._stack.addWidget(self._made[kind], 1)
        return self._made[kind]

    def hide_numbers(self, hidden: bool) -> None:
        self._hidden = hidden
        self._cover.setVisible(hidden)
        self._area.setVisible(not hidden)

    def refresh(self) -> None:
        bench, panel = self._bench, self.panel
        shown = (bench.form, bench.value, bench.rules, bench.pending, bench.error, bench.taken)
        if shown != self._shown:
            self._shown = shown
            for other in self._made.values():
                if other is not panel:
                    other.hide()
            self.tabs.setVisible(not bench.pending)
            title = bench.form.procedure.title if bench.form.procedure else ""
            self.tabs.set(next((p.name for p in bench.game.procedures if p.title == title), ""))
            panel.refresh()
            panel.show()
        self.headed.emit("Odds" if self._hidden else panel.heading)

    def press(self, key: str, shift: bool) -> bool:
        return not self._hidden and self.panel.press(key, shift)
