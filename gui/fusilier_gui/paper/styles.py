"""The look of a printed page. Colour only decorates it, since most club printers have none."""

from fusilier_gui.paper.typesetting import INK, Block, Style, box, gap, stack, text

GUTTER = 180
GREY, RULE, TINT, WHITE = "#625e55", "#cfcabd", "#f3f0e8", "#ffffff"
COLOURS = {0: "#b3261e", 1: INK, None: "#1f5c8f"}  # by side
BODY, BOLD, SMALL = Style(), Style(bold=True), Style(74, colour=GREY)


def masthead(title: str, subtitle: str, width: float) -> Block:
    large = Style(190 if len(title) < 60 else 120, bold=True)
    return stack(text(title, width, large), text(subtitle, width, Style(colour=GREY)))


def heading(title: str, width: float, side: int | None = None) -> Block:
    words = text(title, width, Style(94, True, COLOURS[side]))
    return stack(gap(90), words, gap(8), box(width, 8, COLOURS[side]), gap(22))


def column_width(width: float, columns: int) -> float:
    return (width - GUTTER * (columns - 1)) / columns
