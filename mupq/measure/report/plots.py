"""Plots as plain SVG, which a page can hold with nothing to fetch."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7f3c8d", "#555555")
WIDTH, FONT, CHARACTER = 880, 11, 6.1
MOST_LABELS = 150
"""More points than this have no room for names, which then show on hovering."""
Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Point:
    name: str
    group: str
    x: int
    y: int
    hollow: bool = False


def _svg(height: int, title: str, body: Sequence[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
        f'font-family="sans-serif" font-size="{FONT}" fill="#222"><title>{escape(title)}</title>\n'
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>\n' + "\n".join(body) + "\n</svg>\n"
    )


def _text(x: float, y: float, text: str, anchor: str = "start", extra: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}"{extra}>{escape(text)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, colour: str = "#e4e4e4") -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" stroke="{colour}"/>'


def _short(value: float) -> str:
    return (
        f"{value / 1e6:g}M"
        if value >= 1e6
        else f"{value / 1e3:g}k"
        if value >= 1e3
        else f"{value:g}"
    )


def _log_axis(
    values: Sequence[int], start: float, end: float
) -> tuple[Callable[[float], float], list[float]]:
    low, high = max(min(values), 1) / 1.25, max(*values, 1) * 1.25
    steps = (1, 2, 5) if high / low > 12 else (1, 1.5, 2, 3, 5, 7)
    ticks = [step * 10**power for power in range(14) for step in steps]

    def place(value: float) -> float:
        return start + (end - start) * math.log(max(value, 1) / low) / math.log(high / low)

    return place, [tick for tick in ticks if low <= tick <= high]


def _free_place(x: float, y: float, width: float, taken: list[Box], frame: Box) -> Box | None:
    """The nearest box beside a point that covers no other point or label."""
    for distance in range(0, 12 * FONT, FONT):
        for top in (y - FONT / 2 - distance, y - FONT / 2 + distance):
            for left in (x + 8 + distance / 3, x - 8 - distance / 3 - width):
                box = (left, top, left + width, top + FONT)
                inside = frame[0] < box[0] < box[2] < frame[2] and frame[1] < top < frame[3] - FONT
                if inside and not any(
                    box[0] < b[2] and b[0] < box[2] and box[1] < b[3] and b[1] < box[3]
                    for b in taken
                ):
                    return box
    return None


def scatter(title: str, x_title: str, y_title: str, points: Sequence[Point]) -> str:
    """Both axes are logarithmic. Points of one group share a colour."""
    height = 460
    frame = left, top, right, bottom = 64, 28, WIDTH - 12, height - 44
    x_of, x_ticks = _log_axis([point.x for point in points], left, right)
    y_of, y_ticks = _log_axis([point.y for point in points], bottom, top)
    body = [_text(left, 16, title, extra=' font-size="13" font-weight="bold"')]
    for tick in x_ticks:
        body += [_line(x_of(tick), top, x_of(tick), bottom)]
        body += [_text(x_of(tick), bottom + 15, _short(tick), "middle")]
    for tick in y_ticks:
        body += [_line(left, y_of(tick), right, y_of(tick))]
        body += [_text(left - 6, y_of(tick) + 4, _short(tick), "end")]
    body.append(_text((left + right) / 2, height - 8, x_title, "middle"))
    body.append(_text(-(top + bottom) / 2, 14, y_title, "middle", ' transform="rotate(-90)"'))

    groups = {name: n for n, name in enumerate(dict.fromkeys(point.group for point in points))}
    labelled = len(points) <= MOST_LABELS
    taken = [(x_of(p.x) - 5, y_of(p.y) - 5, x_of(p.x) + 5, y_of(p.y) + 5) for p in points]
    for point in points:
        x, y = x_of(point.x), y_of(point.y)
        colour = COLOURS[groups[point.group] % len(COLOURS)]
        if labelled and (box := _free_place(x, y, CHARACTER * len(point.name), taken, frame)):
            taken.append(box)
            edge, anchor = (box[0], "start") if box[0] > x else (box[2], "end")
            body.append(_line(x, y, edge, box[1] + FONT / 2, "#bbb"))
            body.append(_text(edge, box[3] - 2, point.name, anchor, f' fill="{colour}"'))
        body.append(
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" stroke="{colour}" stroke-width="1.5" '
            f'fill="{"#fff" if point.hollow else colour}">'
            f"<title>{escape(point.name)}: {point.y:,}, {point.x:,}</title></circle>"
        )
    return _svg(height, title, body)


def shares(title: str, bars: Sequence[tuple[str, int, float]]) -> str:
    """A bar for each (name, cycles, hashing share), all of one length."""
    row, left, width = 16, 250, WIDTH - 250 - 150
    body = [_text(left, 14, "hashing", extra=f' fill="{COLOURS[0]}" font-weight="bold"')]
    body += [_text(left + width, 14, "the rest", "end", f' fill="{COLOURS[4]}" font-weight="bold"')]
    for index, (name, cycles, share) in enumerate(bars):
        y = 22 + row * index
        body.append(_text(left - 8, y + 10, name[:40], "end"))
        for part, colour in ((1, COLOURS[4]), (share, COLOURS[0])):
            body.append(
                f'<rect x="{left}" y="{y}" width="{width * part:.0f}" height="12" fill="{colour}"/>'
            )
        body.append(_text(left + width + 8, y + 10, f"{share:.0%} of {cycles:,}"))
    return _svg(26 + row * len(bars), title, body)
