"""LaTeX for a paper: tables with booktabs."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby

START = "% Written by pqcortex."
_ESCAPES = {letter: "\\" + letter for letter in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "×": r"$\times$",
    "±": r"$\pm$",
    '"': "''",
    # After \\ or \midrule, these would be read as arguments.
    "[": "{[}",
    "*": "{*}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030c", "`'^~\"v", strict=True))


def _letter(letter: str) -> str:
    if letter in _ESCAPES or " " <= letter <= "~":
        return _ESCAPES.get(letter, letter)
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if base.isascii() and len(marks) == 1 and marks[0] in _ACCENTS:
        return f"\\{_ACCENTS[marks[0]]}{{{base}}}"
    return " " if letter.isspace() else f"U+{ord(letter):04X}"


def escape(text: str) -> str:
    """Any name, in ASCII that every engine takes."""
    return "".join(map(_letter, unicodedata.normalize("NFC", text))).replace("--", "-{}-")


def caption(text: str, label: str) -> list[str]:
    return [rf"\caption{{{text}}}", *[rf"\label{{{label}}}"] * bool(label)]


def floating(kind: str, packages: str, body: Sequence[str]) -> str:
    head = [rf"{START} It needs \usepackage{{{packages}}}.", rf"\begin{{{kind}}}", r"\centering"]
    return "\n".join([*head, *body, rf"\end{{{kind}}}", ""])


def table(
    headings: Sequence[tuple[str, str]],
    alignment: str,
    blocks: Sequence[Sequence[Sequence[str]]],
    above: Sequence[str],
) -> str:
    """A heading is (group, title), and spans as many columns as it is repeated. Cells are LaTeX
    already. A table that is wider than the line is scaled down to it."""

    def spans(names: Sequence[object]) -> list[tuple[int, int]]:
        runs = [[index for index, _ in run] for _, run in groupby(enumerate(names), lambda p: p[1])]
        return [(run[0], len(run)) for run in runs]

    def row(cells: Sequence[str]) -> str:
        return " & ".join(cells) + r" \\"

    def spanning(start: int, count: int, part: int) -> str:
        text = escape(headings[start][part])
        return rf"\multicolumn{{{count}}}{{c}}{{{text}}}" if count > 1 else text

    groups = spans([group for group, _ in headings])
    rules = [rf"\cmidrule(lr){{{n + 1}-{n + count}}}" for n, count in groups if headings[n][0]]
    lines = [rf"\sbox0{{\begin{{tabular}}{{{alignment}}}", r"\toprule"]
    if rules:
        lines += [row([spanning(*span, 0) for span in groups]), " ".join(rules)]
    lines.append(row([spanning(*span, 1) for span in spans(headings)]))
    for block in blocks:
        lines += [r"\midrule", *map(row, block)]
    lines += [r"\bottomrule", r"\end{tabular}}%"]
    lines.append(r"\ifdim\wd0>\linewidth\resizebox{\linewidth}{!}{\usebox0}\else\usebox0\fi")
    return floating("table", "booktabs,graphicx", [*above, r"\smallskip", *lines])
