"""Tables as LaTeX, with the rules of booktabs."""

from collections.abc import Iterable

from skgrey.reports.phrases import phrase
from skgrey.reports.writers.cells import text_width
from skgrey.reports.writers.grid import HeaderCell
from skgrey.reports.writers.latex._text import environment, escape
from skgrey.reports.writers.outline import Table
from skgrey.reports.writers.paging import PADDING, PAGE_ROWS, Part, split

_COMPACT = rf"\small\setlength{{\tabcolsep}}{{{PADDING / 2}em}}"


def table(block: Table, language: str) -> str:
    """Return the table, and its continuations if it is wider than the page."""
    title = escape(block.title)
    again = phrase("caption_continued", language).format(number=r"\thetable{}")
    continued = rf"{again}\quad {title}"
    is_long = len(block.table) > PAGE_ROWS
    write = _long if is_long else _short
    first, *others = split(block.table)
    parts = [write(first, title, continued)]
    parts += [write(part, None, continued) for part in others]
    return "\n\n".join(parts)


def _short(part: Part, title: str | None, continued: str) -> str:
    caption = rf"{continued}\par\medskip" if title is None else rf"\caption{{{title}}}"
    lines = *_header(part), *_rows(part), r"\bottomrule"
    tabular = environment("tabular", *lines, options=_alignment(part))
    return environment(
        "table", rf"\centering{_COMPACT}", caption, tabular, options="[H]"
    )


def _long(part: Part, title: str | None, continued: str) -> str:
    # Without a width of its own, a long caption cannot stretch the last column.
    again = (
        rf"\multicolumn{{{len(part.widths)}}}{{c}}{{\makebox[0pt]{{{continued}}}}} \\"
    )
    lines = [
        again if title is None else rf"\caption{{{title}}} \\",
        *_header(part),
        r"\endfirsthead",
        again,
        *_header(part),
        r"\endhead",
        r"\bottomrule",
        r"\endfoot",
        *_rows(part),
    ]
    longtable = environment("longtable", *lines, options=_alignment(part))
    same_number = r"\addtocounter{table}{-1}" if title is None else ""
    return f"{{{_COMPACT}{same_number}\n{longtable}}}"


def _alignment(part: Part) -> str:
    data = ["r" if column.is_numeric else "c" for column in part.grid.data]
    return "{" + "l" * len(part.grid.labels) + "".join(data) + "}"


def _header(part: Part) -> list[str]:
    def heading(cell: HeaderCell) -> str:
        width = part.widths[cell.start : cell.start + cell.n_columns].sum()
        if cell.start < len(part.grid.labels):
            return _wrapped(cell.text, width, r"\raggedright")
        text = _wrapped(cell.text, width, r"\centering")
        return rf"\multicolumn{{{cell.n_columns}}}{{c}}{{{text}}}"

    def lowered(cell: HeaderCell) -> str:
        """Centre a heading on both rows, if it is of one line."""
        if cell.n_rows < 2 or not _fits(cell.text, part.widths[cell.start]):
            return heading(cell)
        side = "l" if cell.start < len(part.grid.labels) else "c"
        text = rf"\raisebox{{-2ex}}[0pt][0pt]{{{escape(cell.text)}}}"
        return rf"\multicolumn{{1}}{{{side}}}{{{text}}}"

    *upper, lower = part.grid.header()
    lines = [r"\toprule"]
    for row in upper:
        rules = [
            rf"\cmidrule(lr){{{cell.start + 1}-{cell.start + cell.n_columns}}}"
            for cell in row
            if cell.n_rows == 1
        ]
        lines += [_line(map(lowered, row)), " ".join(rules)]
    return [*lines, _line(map(heading, lower)), r"\midrule"]


def _rows(part: Part) -> list[str]:
    columns = [
        [_wrapped(cell, width, r"\raggedright") for cell in column.typeset]
        for column, width in zip(part.grid.columns, part.widths, strict=True)
    ]
    return list(map(_line, zip(*columns, strict=True)))


def _line(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def _wrapped(text: str, width: float, alignment: str) -> str:
    if _fits(text, width):
        return escape(text)
    return (
        rf"\parbox{{{width - PADDING:.1f}em}}{{{alignment}\strut {escape(text)}\strut}}"
    )


def _fits(text: str, width: float) -> bool:
    return text_width(text) + PADDING <= width + 1e-6
