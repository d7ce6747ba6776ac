"""Three-line tables (三线表)."""

from skgrey.reports.phrases import phrase
from skgrey.reports.writers.grid import Column, HeaderCell
from skgrey.reports.writers.markup import tag
from skgrey.reports.writers.outline import Table
from skgrey.reports.writers.paging import PADDING, PAGE_ROWS, Part, split
from skgrey.reports.writers.word._styles import (
    TABLE_SIZE,
    TEXT_WIDTH,
    THICK_RULE,
    THIN_RULE,
)
from skgrey.reports.writers.word._text import (
    CAPTION_GAP,
    KEEP_WITH_NEXT,
    caption,
    field,
    paragraph,
    run,
)

EM = 20 * TABLE_SIZE
CELL_MARGIN = round(0.4 * PADDING * EM)
#: The most that a column is widened to fill the page.
MAX_SLACK = 10 * EM

_MIDDLE = tag("w:vAlign", val="center")
_UNBROKEN = "<w:cantSplit/>"


def table(block: Table, language: str) -> str:
    """Return the table, and its continuations if it is wider than the page."""
    word = phrase("caption_table", language)
    before, after = phrase("caption_continued", language).split("{number}")
    same_number = field(rf"SEQ {word} \c", block.number)
    continued = run(before) + same_number + run(after + CAPTION_GAP + block.title)
    parts = split(block.table)
    captions = [caption(word, block.number, block.title)]
    captions += [continued] * (len(parts) - 1)
    return "".join(
        paragraph("Caption", runs, settings=KEEP_WITH_NEXT) + _part(part)
        for runs, part in zip(captions, parts, strict=True)
    )


def _part(part: Part) -> str:
    needed = part.widths * EM
    slack = min((TEXT_WIDTH - needed.sum()) / len(needed), MAX_SLACK)
    widths = [int(width + slack) for width in needed]
    columns = tag("w:tblGrid", *(tag("w:gridCol", w=width) for width in widths))
    rows = *_header(part, widths), *_body(part, widths)
    return tag("w:tbl", _settings(sum(widths)), columns, *rows)


def _settings(width: int) -> str:
    # The rules are the table's own and not a style's, so that they survive pasting.
    rules = [tag(side, **THICK_RULE) for side in ("w:top", "w:bottom")]
    margins = [tag(side, w=CELL_MARGIN, type="dxa") for side in ("w:left", "w:right")]
    return tag(
        "w:tblPr",
        tag("w:tblW", w=width, type="dxa"),
        tag("w:jc", val="center"),
        tag("w:tblBorders", *rules),
        tag("w:tblLayout", type="fixed"),
        tag("w:tblCellMar", *margins),
    )


def _header(part: Part, widths: list[int]) -> list[str]:
    header = part.grid.header()
    repeated = tag("w:trPr", _UNBROKEN, "<w:tblHeader/>")
    return [
        tag(
            "w:tr", repeated, *(_heading(own, widths, row is header[-1]) for own in row)
        )
        for row in header
    ]


def _heading(cell: HeaderCell, widths: list[int], in_last_row: bool) -> str:
    settings = []
    if cell.n_columns > 1:
        settings.append(tag("w:gridSpan", val=cell.n_columns))
    if cell.n_rows != 1:
        settings.append(tag("w:vMerge", val="restart" if cell.n_rows else "continue"))
    if in_last_row or cell.n_rows > 1:
        settings.append(tag("w:tcBorders", tag("w:bottom", **THIN_RULE)))
    width = sum(widths[cell.start : cell.start + cell.n_columns])
    return _cell(cell.text, _cell_settings(width, *settings), KEEP_WITH_NEXT)


def _body(part: Part, widths: list[int]) -> list[str]:
    n_rows = part.grid.n_rows
    # A short table stays on one page, and a long one leaves no row by itself.
    kept = range(n_rows - 1) if n_rows <= PAGE_ROWS else (0, n_rows - 2)
    keeps = [KEEP_WITH_NEXT if row in kept else "" for row in range(n_rows)]
    columns = []
    for column, width in zip(part.grid.columns, widths, strict=True):
        settings = _cell_settings(width)
        alignment = _alignment(column, width)
        cells = zip(column.typeset, keeps, strict=True)
        columns.append(
            [_cell(text, settings, keep + alignment) for text, keep in cells]
        )
    unbroken = tag("w:trPr", _UNBROKEN)
    return [tag("w:tr", unbroken, *row) for row in zip(*columns, strict=True)]


def _alignment(column: Column, width: int) -> str:
    """Line numbers up by their last digit, as a block in the middle of the column."""
    if not column.is_numeric:
        return ""
    spare = width - 2 * CELL_MARGIN - column.width * EM
    return tag("w:ind", right=max(int(spare / 2), 0)) + tag("w:jc", val="right")


def _cell_settings(width: int, *others: str) -> str:
    return tag("w:tcPr", tag("w:tcW", w=width, type="dxa"), *others, _MIDDLE)


def _cell(text: str, settings: str, layout: str) -> str:
    return tag("w:tc", settings, paragraph("TableText", run(text), settings=layout))
