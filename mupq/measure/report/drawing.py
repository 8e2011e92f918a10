"""A picture made of text, lines, dots and bars, written as SVG or for TikZ."""

import html
import re
from dataclasses import dataclass, field

from mupq.measure.report import latex

FONT, INK = 11, "#222222"
SVG_START = '<svg xmlns="http://www.w3.org/2000/svg" class="pqcortex"'
_WIDTHS = {"ijl.,:;/ '|!ft[]": 0.28, "r-()": 0.34, "cksvxyz": 0.5, "mwMW@%": 0.85}


def escape(text: str) -> str:
    """XML has no way to write a control character."""
    return html.escape(re.sub(r"[\0-\x1f]", " ", text))


def text_width(text: str) -> float:
    """About that of Helvetica. A name is held to it, so that no other font makes two overlap."""
    widths = (
        next((w for group, w in _WIDTHS.items() if letter in group), 0.56 + 0.12 * letter.isupper())
        for letter in text
    )
    return FONT * sum(widths)


@dataclass
class Drawing:
    """Coordinates run right and down. Each shape is kept in both languages."""

    title: str
    width: int
    height: int
    _svg: list[str] = field(default_factory=list)
    _tikz: list[str] = field(default_factory=list)

    def _add(self, svg: str, tikz: str, colour: str, owner: str = "") -> None:
        self._svg.append(f'<g data-name="{escape(owner)}">{svg}</g>' if owner else svg)
        red, green, blue = bytes.fromhex(colour[1:])
        paint = f"color={{rgb,255:red,{red};green,{green};blue,{blue}}}"
        self._tikz.append(tikz.replace("[", f"[{paint},", 1) + ";")

    def text(self, x: float, y: float, text: str, anchor: str = "start") -> None:
        side = {"start": "base west", "middle": "base", "end": "base east"}[anchor]
        self._add(
            f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(text)}</text>',
            rf"\node[anchor={side}] at ({x:.0f},{y:.0f}) {{{latex.escape(text)}}}",
            INK,
        )

    def upright(self, x: float, y: float, text: str) -> None:
        self._add(
            f'<text transform="translate({x:.0f} {y:.0f}) rotate(-90)" text-anchor="middle">'
            f"{escape(text)}</text>",
            rf"\node[anchor=base,rotate=90] at ({x:.0f},{y:.0f}) {{{latex.escape(text)}}}",
            INK,
        )

    def name(self, left: float, y: float, text: str, colour: str, owner: str) -> None:
        width = f"{text_width(text):.1f}"
        self._add(
            f'<text x="{left:.0f}" y="{y:.0f}" fill="{colour}" textLength="{width}" '
            f'lengthAdjust="spacingAndGlyphs">{escape(text)}</text>',
            rf"\node[anchor=base west] at ({left:.0f},{y:.0f}) "
            rf"{{\resizebox{{{width}pt}}{{\height}}{{\strut {latex.escape(text)}}}}}",
            colour,
            owner,
        )

    def line(self, ends: tuple[float, float, float, float], colour: str, owner: str = "") -> None:
        x1, y1, x2, y2 = map(round, ends)
        svg = f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}"/>'
        self._add(svg, rf"\draw[thin] ({x1},{y1}) -- ({x2},{y2})", colour, owner)

    def dot(self, x: float, y: float, colour: str, hollow: bool, owner: str, hint: str) -> None:
        self._add(
            f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4" stroke="{colour}" stroke-width="1.5" '
            f'fill="{"#fff" if hollow else colour}"><title>{escape(hint)}</title></circle>',
            rf"\filldraw[very thick{',fill=white' * hollow}] ({x:.0f},{y:.0f}) circle (4pt)",
            colour,
            owner,
        )

    def bar(self, x: float, y: float, width: float, colour: str, owner: str) -> None:
        self._add(
            f'<rect x="{x:.1f}" y="{y:.0f}" width="{width:.1f}" height="12" fill="{colour}"/>',
            rf"\fill[] ({x:.1f},{y:.0f}) rectangle +({width:.1f},12)",
            colour,
            owner,
        )

    def svg(self) -> str:
        size = f'width="{self.width}" height="{self.height}"'
        head = (
            f'{SVG_START} {size} viewBox="0 0 {self.width} {self.height}" role="img" '
            f'font-family="Helvetica, Arial, sans-serif" font-size="{FONT}" fill="{INK}">'
            f'<title>{escape(self.title)}</title>\n<rect {size} fill="#fff"/>'
        )
        return "\n".join([head, *self._svg, "</svg>\n"])

    def tikz(self, caption: str, label: str) -> str:
        font = rf"\fontsize{{{FONT - 0.05}}}{{{FONT}}}\sffamily"
        body = [
            r"\resizebox{\linewidth}{!}{%",
            rf"\begin{{tikzpicture}}[x=1pt,y=-1pt,inner sep=0pt,font={font}]",
            rf"\useasboundingbox (0,0) rectangle ({self.width},{self.height});",
            *self._tikz,
            r"\end{tikzpicture}}",
        ]
        return latex.floating("figure", "tikz", [*body, *latex.caption(caption, label)])
