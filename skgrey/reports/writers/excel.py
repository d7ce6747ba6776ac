"""A report as an Excel workbook."""

import re
from collections import Counter
from io import BytesIO
from math import isfinite
from numbers import Real
from typing import TYPE_CHECKING

from skgrey._optional import require
from skgrey.limits import MAX_SHEET_COLUMNS, MAX_SHEET_ROWS
from skgrey.reports._section import Section
from skgrey.reports.writers.cells import cell_text, one_line, text_width
from skgrey.reports.writers.grid import Column, Grid, n_columns, to_grid
from skgrey.reports.writers.outline import lead_in

if TYPE_CHECKING:
    from openpyxl.cell import Cell
    from openpyxl.worksheet.worksheet import Worksheet

    from skgrey.reports.figures import Figure

LONGEST_NAME = 31
#: East Asian versions of Excel may refuse the full-width forms too.
_NOT_IN_NAMES = re.compile(r"[\s\\/?*:\[\]＼／？＊：［］]+")
#: In digits, of which an em holds two.
WIDEST_COLUMN = 60
PIXELS_PER_INCH = 96


def render(title: str, sections: list[Section], language: str) -> bytes:
    """Return a workbook with one sheet per section."""
    for section in sections:
        _check_size(section)
    workbook = require("openpyxl").Workbook()
    workbook.properties.creator = None
    if sections:
        workbook.remove(workbook.active)
    for name, section in zip(_sheet_names(sections), sections, strict=True):
        _fill(workbook.create_sheet(name), title, section, language)
    buffer = BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def _check_size(section: Section) -> None:
    table = section.table
    if table is None:
        return
    n_header_rows = 1 + min(table.columns.nlevels, 2)
    n_rows = n_header_rows + len(table) + len(section.equations) + len(section.text)
    if n_rows > MAX_SHEET_ROWS or n_columns(table) > MAX_SHEET_COLUMNS:
        raise ValueError(
            f"An Excel sheet holds {MAX_SHEET_ROWS:,} rows and {MAX_SHEET_COLUMNS:,} "
            f"columns, and this one needs {n_rows:,} and {n_columns(table):,}. Use "
            f"tables[{section.key!r}].to_csv, or report on one series with series=."
        )


def _sheet_names(sections: list[Section]) -> list[str]:
    """Name each sheet by its title, after its chapter if the title recurs."""
    uses = Counter(section.title for section in sections)
    taken = {"history"}  # Excel keeps this name for itself
    names = []
    for section in sections:
        chapter = section.chapter if uses[section.title] > 1 else ""
        wanted = _NOT_IN_NAMES.sub(" ", one_line(f"{chapter} {section.title}"))
        name = _shortened(wanted, LONGEST_NAME) or "_"
        copy = 1
        while name.casefold() in taken:
            copy += 1
            suffix = f" ({copy})"
            name = _shortened(wanted, LONGEST_NAME - len(suffix)) + suffix
        taken.add(name.casefold())
        names.append(name)
    return names


def _shortened(name: str, length: int) -> str:
    """Cut a name to a length in UTF-16, which is how Excel counts."""
    units = name.strip(" '").encode("utf-16-le")[: 2 * length]
    return units.decode("utf-16-le", "ignore").rstrip(" '")


def _fill(sheet: "Worksheet", title: str, section: Section, language: str) -> None:
    heading = " | ".join(filter(None, [title, section.chapter, section.title]))
    _put(sheet, 1, 1, heading).font = require("openpyxl.styles").Font(bold=True)
    if section.table is not None:
        _add_table(sheet, to_grid(section.table))
    equations = [f"{lead_in(own, language)} {own.text}" for own in section.equations]
    for row, line in enumerate([*equations, *section.text], sheet.max_row + 1):
        _put(sheet, row, 1, line.strip())
    if section.figure is not None:
        _add_picture(sheet, section.figure)


def _add_table(sheet: "Worksheet", grid: Grid) -> None:
    _add_header(sheet, grid)
    first_row = 2 + len(grid.header())
    for position, column in enumerate(grid.columns, 1):
        for row, value in enumerate(column.values, first_row):
            cell = _put(sheet, row, position, value)
            if column.decimals is not None:
                cell.number_format = f"{0:.{column.decimals}f}"
        letter = require("openpyxl.utils").get_column_letter(position)
        sheet.column_dimensions[letter].width = _width(column)


def _add_header(sheet: "Worksheet", grid: Grid) -> None:
    styles = require("openpyxl.styles")
    for row, headings in enumerate(grid.header(), 2):
        for text, start, width, height in headings:
            if not height:
                continue
            cell = _put(sheet, row, start + 1, text)
            cell.font = styles.Font(bold=True)
            cell.alignment = styles.Alignment("center", "center")
            if width > 1 or height > 1:
                sheet.merge_cells(None, row, start + 1, row + height - 1, start + width)


def _width(column: Column) -> float:
    widest = max(text_width(column.group), text_width(column.heading), column.width)
    return min(2 * widest + 3, WIDEST_COLUMN)


def _add_picture(sheet: "Worksheet", figure: "Figure") -> None:
    image = require("openpyxl.drawing.image").Image(BytesIO(figure.image("png")))
    image.width, image.height = (PIXELS_PER_INCH * inches for inches in figure.size)
    sheet.add_image(image, f"A{sheet.max_row + 2}")


def _put(sheet: "Worksheet", row: int, column: int, value: object) -> "Cell":
    if isinstance(value, Real) and isfinite(value):
        return sheet.cell(row, column, value)
    cell = sheet.cell(row, column, cell_text(value, None) or None)
    if cell.value:
        cell.data_type = "s"  # "=1+1" is a name, not a formula
    return cell
