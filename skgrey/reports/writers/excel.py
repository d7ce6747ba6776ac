"""A report as an Excel workbook."""

from collections.abc import Callable
from io import BytesIO

import pandas as pd

from skgrey._optional import require
from skgrey.reports._section import Section
from skgrey.reports.writers.cells import flatten

COLUMN_WIDTH = 24


def render(title: str, sections: list[Section]) -> bytes:
    """Return a workbook with one sheet per section."""
    illegal = require("openpyxl.cell.cell").ILLEGAL_CHARACTERS_RE

    def clean(cell: object) -> object:
        return illegal.sub(" ", cell) if isinstance(cell, str) else cell

    buffer = BytesIO()
    with pd.ExcelWriter(buffer, engine="openpyxl") as workbook:
        for section in sections:
            _add_sheet(workbook, title, section, clean)
            _format_sheet(workbook, section.key)
    return buffer.getvalue()


def _add_sheet(
    workbook: pd.ExcelWriter,
    title: str,
    section: Section,
    clean: Callable[[object], object],
) -> None:
    table = pd.DataFrame() if section.table is None else flatten(section.table)
    table = table.map(clean).rename(columns=clean)
    table.to_excel(workbook, sheet_name=section.key, index=False, startrow=1)
    sheet = workbook.sheets[section.key]
    sheet["A1"] = clean(f"{title} | {section.title}")
    for line in (*(own.text for own in section.equations), *section.text):
        sheet.append([clean(line)])


def _format_sheet(workbook: pd.ExcelWriter, name: str) -> None:
    sheet = workbook.sheets[name]
    for column in sheet.columns:
        sheet.column_dimensions[column[0].column_letter].width = COLUMN_WIDTH
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # "=1+1" is a name, not a formula
