"""Where the points, bars and names of a plot go."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from mupq.measure.report.drawing import FONT, INK, Drawing, text_width

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b07800", "#3d94c6", "#7f3c8d", "#555555")
GRID, LEADER = "#e4e4e4", "#aaaaaa"
PAGE_WIDTH, PAPER_WIDTH = 880, 480
"""Scaled to a paper's line, the second has letters of about 8 points."""
MOST_LABELS = 150
"""More points than this have no room for names, which then show on hovering."""
REACH = 120
"""How far from its point a name may stand."""
_OFFSETS = sorted(
    ((x, y) for x in range(0, REACH, 12) for y in range(-REACH, REACH, 6)),
    key=lambda offset: math.hypot(*offset),
)
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Point:
    name: str
    group: str
    x: float
    y: float
    hollow: bool = False


@dataclass(frozen=True)
class Bar:
    name: str
    parts: Sequence[float]
    text: str


def _short(value: float) -> str:
    unit, letter = next(
        pair for pair in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (1, "")) if max(value, 1) >= pair[0]
    )
    return f"{value / unit:g}{letter}"


def _log_axis(
    values: Sequence[float], start: float, end: float
) -> tuple[Callable[[float], float], list[float]]:
    low, high = max(min(values), 1), max(*values, 1)
    margin = max(1.25, (high / low) ** 0.12)  # room for the names of the outermost
    low, high = low / margin, high * margin
    choices = ((1.0,), (1, 2, 5), (1, 1.5, 2, 3, 5, 7), (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8))
    for steps in choices:
        ticks = [
            s * 10**power for power in range(21) for s in steps if low <= s * 10**power <= high
        ]
        if len(ticks) >= 4:
            break

    def place(value: float) -> float:
        return start + (end - start) * math.log(max(value, 1) / low) / math.log(high / low)

    return place, ticks


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _leader(x: float, y: float, box: Box) -> Box:
    return x, y, min(max(x, box[0]), box[2]), (box[1] + box[3]) / 2


def _along(line: Box) -> Iterator[Box]:
    """Specks that cover a line, close enough that no name fits between two."""
    steps = int(math.dist(line[:2], line[2:]) / 4)
    for step in range(2, steps):
        x, y = (line[n] + (line[n + 2] - line[n]) * step / steps for n in (0, 1))
        yield x - 1, y - 1, x + 1, y + 1


def _free_place(
    x: float, y: float, width: float, taken: list[Box], names: list[Box], frame: Box
) -> Box | None:
    """The nearest box that covers nothing, and whose line to the point crosses no name."""
    reach = (x - width - 2 * REACH, y - 2 * REACH, x + width + 2 * REACH, y + 2 * REACH)
    taken, names = ([box for box in boxes if overlap(box, reach)] for boxes in (taken, names))
    for across, down in _OFFSETS:
        top = y - FONT / 2 + down
        for left in (x + 8 + across, x - 8 - across - width):
            box = (left - 2, top - 1, left + width + 2, top + FONT + 1)
            inside = frame[0] < box[0] < box[2] < frame[2] and frame[1] < top < frame[3] - FONT
            if not inside or any(overlap(box, other) for other in taken):
                continue
            if not any(overlap(s, name) for s in _along(_leader(x, y, box)) for name in names):
                return box
    return None


def scatter(
    title: str, x_title: str, y_title: str, points: Sequence[Point], width: int = PAGE_WIDTH
) -> tuple[Drawing, list[str]]:
    """Both axes are logarithmic, and a group has one colour. Also gives the names with no room."""
    height = min(280 + 14 * len(points), 680)
    drawing = Drawing(title, width, height)
    frame = left, top, right, bottom = 60, 8, width - 16, height - 40
    x_of, x_ticks = _log_axis([point.x for point in points], left, right)
    y_of, y_ticks = _log_axis([point.y for point in points], bottom, top)
    for tick in x_ticks:
        drawing.line((x_of(tick), top, x_of(tick), bottom), GRID)
        drawing.text(x_of(tick), bottom + 15, _short(tick), "middle")
    for tick in y_ticks:
        drawing.line((left, y_of(tick), right, y_of(tick)), GRID)
        drawing.text(left - 6, y_of(tick) + 4, _short(tick), "end")
    drawing.line((left, top, left, bottom), INK)
    drawing.line((left, bottom, right, bottom), INK)
    drawing.text((left + right) / 2, height - 6, x_title, "middle")
    drawing.upright(13, (top + bottom) / 2, y_title)

    groups = {name: n for n, name in enumerate(dict.fromkeys(point.group for point in points))}
    spots = [(p, x_of(p.x), y_of(p.y), COLOURS[groups[p.group] % len(COLOURS)]) for p in points]
    taken = [(x - 5, y - 5, x + 5, y + 5) for _, x, y, _ in spots]
    names: list[Box] = []
    unnamed = []
    if room := len(points) <= MOST_LABELS:  # the most crowded choose first
        places = [spot[1:3] for spot in spots]
        spots.sort(key=lambda s: -sum(math.dist(s[1:3], place) < 4 * FONT for place in places))
    for point, x, y, colour in spots:
        if room and (box := _free_place(x, y, text_width(point.name), taken, names, frame)):
            names.append(box)
            taken += [box, *_along(_leader(x, y, box))]
            drawing.line(_leader(x, y, box), LEADER, point.name)
            drawing.name(box[0] + 2, box[3] - 3, point.name, colour, point.name)
        else:
            unnamed.append(point.name)
    for point, x, y, colour in spots:
        hint = f"{point.name}: {point.y:,}, {point.x:,}"
        drawing.dot(x, y, colour, point.hollow, point.name, hint)
    return drawing, unnamed


def bars(
    title: str, legend: Sequence[str], rows: Sequence[Bar], width: int = PAGE_WIDTH
) -> Drawing:
    """Each bar is its parts end to end, and `legend` names the parts."""
    left = max(text_width(bar.name) for bar in rows) + 10
    after = max(text_width(bar.text) for bar in rows) * 1.1 + 10
    keys = [text_width(name) * 1.1 + 30 for name in legend]
    length = max(width - left - after, 120, sum(keys) - after)
    drawing = Drawing(title, math.ceil(left + length + after), 26 + 17 * len(rows))
    for index, name in enumerate(legend):
        drawing.bar(left + sum(keys[:index]), 3, 12, COLOURS[index % len(COLOURS)], "")
        drawing.text(left + sum(keys[:index]) + 16, 13, name)
    scale = length / (max(sum(bar.parts) for bar in rows) or 1)
    for row, bar in enumerate(rows):
        x, y = left, 24 + 17 * row
        drawing.name(left - 8 - text_width(bar.name), y + 10, bar.name, INK, bar.name)
        for index, part in enumerate(bar.parts):
            drawing.bar(x, y, part * scale, COLOURS[index % len(COLOURS)], bar.name)
            x += part * scale
        drawing.name(x + 6, y + 10, bar.text, INK, bar.name)
    return drawing
