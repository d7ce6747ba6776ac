"""A report, and its forms."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pandas as pd

from skgrey.reports._section import Section
from skgrey.reports.writers import excel, html, latex, markdown, text

#: Longer tables are cut on screen, though never in files.
MAX_SHOWN_ROWS = 60


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """The report of a fitted estimator, as its ``summary`` method returns it.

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
        return {
            section.key: (
                section.table if section.data is None else section.data
            ).copy()
            for section in self.sections
            if section.table is not None
        }

    def __repr__(self) -> str:
        return text.render(self.title, self.sections, self.language, MAX_SHOWN_ROWS)

    def _repr_html_(self) -> str:
        return self.to_html(MAX_SHOWN_ROWS)

    def to_html(self, max_rows: int | None = None) -> str:
        """Return an HTML fragment."""
        return html.render(self.title, self.sections, self.language, max_rows)

    def to_markdown(self) -> str:
        """Return the report as Markdown."""
        return markdown.render(self.title, self.sections)

    def to_latex(self, standalone: bool = False) -> str:
        """Return the report as LaTeX.

        Parameters
        ----------
        standalone : bool, default=False
            Return a whole document; compile it with XeLaTeX if it holds Chinese.
            Otherwise your preamble needs booktabs, float and longtable.
        """
        return latex.render(self.title, self.sections, self.language, standalone)

    def to_excel(self, path: str | PathLike[str]) -> None:
        """Write a workbook with one sheet per section."""
        # The workbook is finished first, so that a failure leaves no half of a file.
        workbook = excel.render(self.title, self.sections)
        Path(path).write_bytes(workbook)
