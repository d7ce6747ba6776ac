"""A report, and its forms."""

import html
import re
import textwrap
from dataclasses import dataclass, field
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from skgrey._optional import require
from skgrey.reports._cells import escape_latex, escape_markdown, flatten, to_text
from skgrey.reports._phrases import phrase

#: Longer tables are cut on screen, though never in files.
MAX_SHOWN_ROWS = 60

_PREAMBLE = {
    "en": "\\documentclass{article}\n\\usepackage[T1]{fontenc}\n"
    "\\usepackage{lmodern}\n",
    "zh": "\\documentclass{ctexart}\n",
}
# In a notebook, the last two stop "$" in a name from starting a formula.
_CLASSES = "skgrey tex2jax_ignore mathjax_ignore"
_STYLE = """<style>
.skgrey {max-width: 52em}
.skgrey table {border-collapse: collapse;
  border-top: 2px solid; border-bottom: 2px solid; margin: .5em 0}
.skgrey th {border-bottom: 1px solid}
.skgrey th, .skgrey td {padding: .2em .8em; text-align: right;
  font-variant-numeric: tabular-nums}
.skgrey th:first-child, .skgrey td:first-child {text-align: left}
</style>"""


@dataclass(frozen=True, eq=False)
class Section:
    """A heading, and under it a table, equations and sentences, each optional."""

    key: str
    title: str
    table: pd.DataFrame | None = None
    text: list[str] = field(default_factory=list)
    equations: list[str] = field(default_factory=list)


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """The report of a fitted forecaster, as its ``summary`` method returns it.

    It prints as text and shows as HTML in notebooks. Series names stay plain text in
    every form.

    Examples
    --------
    >>> from skgrey import GM11
    >>> from skgrey.datasets import load_china_fires
    >>> report = GM11().fit(load_china_fires().loc[:2018, "loss"]).summary()
    >>> report.tables["forecast_table"]["Forecast"].round(2).to_dict()
    {2019: 33.06}
    """

    title: str
    sections: list[Section]
    language: str

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        """The tables at full precision, under the same keys in any language."""
        return {s.key: s.table.copy() for s in self.sections if s.table is not None}

    def __repr__(self) -> str:
        blocks = [self.title]
        for section in self.sections:
            lines = [f"== {section.title} =="]
            if section.table is not None:
                with pd.option_context("display.unicode.east_asian_width", True):
                    lines.append(
                        to_text(section.table, MAX_SHOWN_ROWS).to_string(index=False)
                    )
            # Chinese has no spaces to break at.
            width = 80 if self.language == "en" else 10_000
            lines += [
                *section.equations,
                *(textwrap.fill(t, width) for t in section.text),
            ]
            blocks.append("\n".join(lines))
        return "\n\n".join(blocks)

    def _repr_html_(self) -> str:
        return self.to_html(MAX_SHOWN_ROWS)

    def to_html(self, max_rows: int | None = None) -> str:
        """Return an HTML fragment."""
        parts = [
            f'<div class="{_CLASSES}" lang="{self.language}">',
            _STYLE,
            f"<h3>{html.escape(self.title)}</h3>",
        ]
        for section in self.sections:
            parts.append(f"<h4>{html.escape(section.title)}</h4>")
            if section.table is not None:
                parts.append(
                    to_text(section.table, max_rows).to_html(index=False, border=0)
                )
            parts += [
                f"<p><code>{html.escape(line)}</code></p>" for line in section.equations
            ]
            parts += [f"<p>{html.escape(line)}</p>" for line in section.text]
        return "\n".join([*parts, "</div>"])

    def to_markdown(self) -> str:
        """Return the report as Markdown."""
        require("tabulate")
        parts = [f"# {escape_markdown(self.title)}"]
        for section in self.sections:
            parts.append(f"## {escape_markdown(section.title)}")
            if section.table is not None:
                cells = to_text(section.table, escape=escape_markdown)
                align = ["left"] + ["right"] * (cells.shape[1] - 1)
                parts.append(
                    cells.to_markdown(
                        index=False, disable_numparse=True, colalign=align
                    )
                )
            parts += [f"`{line}`" for line in section.equations]
            parts += map(escape_markdown, section.text)
        return "\n\n".join(parts) + "\n"

    def to_latex(self, standalone: bool = False) -> str:
        """Return the report as LaTeX.

        Parameters
        ----------
        standalone : bool, default=False
            Return a whole document; compile it with XeLaTeX if it holds Chinese.
            Otherwise your preamble needs booktabs, float and longtable.
        """
        require("jinja2")
        parts = [f"\\section*{{{escape_latex(self.title)}}}"]
        for section in self.sections:
            title = escape_latex(section.title)
            if section.table is None:
                parts.append(f"\\subsection*{{{title}}}")
            else:
                cells = to_text(section.table, escape=escape_latex)
                long, n_labels = len(cells) > 35, section.table.index.nlevels
                table = cells.to_latex(
                    index=False,
                    caption=title,
                    longtable=long,
                    position=None if long else "H",
                    column_format="l" * n_labels + "r" * (cells.shape[1] - n_labels),
                ).replace("\\begin{tabular}", "\\centering\n\\begin{tabular}")
                table = table.replace(
                    "Continued on next page", phrase("continued", self.language)
                )
                parts.append(
                    f"{{\\footnotesize\\setlength{{\\tabcolsep}}{{3pt}}\n{table}}}"
                    if cells.shape[1] > 6
                    else table
                )
            parts += [
                f"\\begin{{center}}${_math(line)}$\\end{{center}}"
                for line in section.equations
            ]
            if section.text:
                parts.append(escape_latex(" ".join(section.text)))
        body = "\n\n".join(parts) + "\n"
        if not standalone:
            return body
        preamble = _PREAMBLE["zh" if re.search("[\u4e00-\u9fff]", body) else "en"]
        if self.language == "en":
            preamble = preamble.replace("{ctexart}", "[scheme=plain]{ctexart}")
        packages = (
            "\\usepackage{booktabs,float,longtable}\n"
            "\\usepackage[margin=2cm]{geometry}\n"
            "\\setlength{\\belowcaptionskip}{4pt}\n"
        )
        return f"{preamble}{packages}\\begin{{document}}\n{body}\\end{{document}}\n"

    def to_excel(self, path: str | PathLike[str]) -> None:
        """Write a workbook with one sheet per section."""
        illegal = require("openpyxl.cell.cell").ILLEGAL_CHARACTERS_RE

        def clean(cell: Any) -> Any:
            return illegal.sub(" ", cell) if isinstance(cell, str) else cell

        buffer = BytesIO()  # a failure must not leave half a file
        with pd.ExcelWriter(buffer, engine="openpyxl") as writer:
            for section in self.sections:
                table = (
                    pd.DataFrame() if section.table is None else flatten(section.table)
                )
                table.map(clean).rename(columns=clean).to_excel(
                    writer, sheet_name=section.key, index=False, startrow=1
                )
                sheet = writer.sheets[section.key]
                sheet["A1"] = clean(f"{self.title} | {section.title}")
                for line in (*section.equations, *section.text):
                    sheet.append([clean(line)])
                for column in sheet.columns:
                    sheet.column_dimensions[column[0].column_letter].width = 24
                    for cell in column:
                        if isinstance(cell.value, str):
                            cell.data_type = "s"  # "=1+1" is a name, not a formula
        Path(path).write_bytes(buffer.getvalue())


def _math(equation: str) -> str:
    """Typeset one of our own equations, which never hold users' text."""
    rules = {
        r"(\d)e\+?(-?)0*(\d+)": r"\1 \\times 10^{\2\3}",
        r"\^\(([^)]*)\)": r"^{\1}",
        r"\^(-?[\d.]+)": r"^{\1}",
        r"\b([A-Za-z])(\d+)\b": r"\1_{\2}",
        r"\b(ln|exp)\b": r"\\\1",
        r"\.\.\.": r"\\dots",
        "×": r"\\times",
        r"(\d) (?=[A-Za-z(])": r"\1\\,",
    }
    for pattern, replacement in rules.items():
        equation = re.sub(pattern, replacement, equation)
    return equation
