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
        self._bench, self._shown = bench, tuple[object, ...]()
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
        self._foot = column()  # stays in view however short the panel is
        self._foot.setContentsMargins(0, 0, 9, 0)
        self.setLayout(column(self._cover, self._area, self._foot, gap=3))
        self._cover.hide()
        bench.changed.connect(self.refresh)

    @property
    def panel(self) -> Panel:
        kind = HAND_MADE.get(type(self._bench.value), FormPanel)
        if kind not in self._made:
            made = self._made[kind] = kind(self._bench)
            self._stack.addWidget(made, 1)
            if made.footer:
                self._foot.addWidget(made.footer)
        return self._made[kind]

    @property
    def _hidden(self) -> bool:
        """With players looking, an action's form stays, without its odds; a calculator goes."""
        return self._bench.discreet and not self._bench.pending

    def refresh(self) -> None:
        bench, panel = self._bench, self.panel
        self._cover.setVisible(bench.discreet)
        self._area.setVisible(not self._hidden)
        self.setEnabled(not bench.locked)
        modes = (bench.pending, bench.discreet, bench.error, bench.taken)
        shown = (bench.form, bench.value, bench.rules, *modes)
        if shown != self._shown:
            self._shown = shown
            for other in self._made.values():
                if other is not panel:
                    other.hide()
                if other.footer:
                    other.footer.setVisible(other is panel)
            self.tabs.setVisible(not bench.pending)
            title = bench.form.procedure.title if bench.form.procedure else ""
            self.tabs.set(next((p.name for p in bench.game.procedures if p.title == title), ""))
            panel.refresh()
            panel.show()
        what_if = "What if · " * (bench.touched and not bench.pending)
        self.headed.emit("Odds" if self._hidden else what_if + panel.heading)

    def press(self, key: str, shift: bool) -> bool:
        return not self._hidden and self.panel.press(key, shift)
