"""A report, and its forms."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, overload

import pandas as pd

from skgrey._optional import require
from skgrey.reports._section import Section
from skgrey.reports.writers import excel, html, latex, markdown, text, word
from skgrey.reports.writers.files import save
from skgrey.reports.writers.outline import without_figures

FilePath = str | PathLike[str]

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

    @property
    def figures(self) -> dict[str, Any]:
        """The figures by key, as matplotlib figures to restyle or save.

        Each use draws them anew, so a change to one does not reach the report.
        """
        return {
            section.key: section.figure.build()
            for section in self.sections
            if section.figure is not None
        }

    def __repr__(self) -> str:
        return text.render(self.title, self.sections, self.language, MAX_SHOWN_ROWS)

    def _repr_html_(self) -> str:
        return self.to_html(MAX_SHOWN_ROWS)

    def to_docx(self, path: FilePath) -> None:
        """Write a Word document with three-line tables, equations and figures.

        Parameters
        ----------
        path : str or path
            The file to write. If writing fails, an existing file stays as it was.
        """
        save(
            {
                _named(path, ".docx"): word.render(
                    self.title, self.sections, self.language
                )
            }
        )

    def to_excel(self, path: FilePath) -> None:
        """Write a workbook with one sheet per section, at full precision.

        Parameters
        ----------
        path : str or path
            The file to write. Its tabs are named in the report's language.
        """
        save(
            {
                _named(path, ".xlsx"): excel.render(
                    self.title, self._drawable(), self.language
                )
            }
        )

    @overload
    def to_html(self, max_rows: int | None = None) -> str: ...
    @overload
    def to_html(self, max_rows: int | None = None, *, path: FilePath) -> None: ...
    def to_html(
        self, max_rows: int | None = None, *, path: FilePath | None = None
    ) -> str | None:
        """Return an HTML fragment, with the figures if matplotlib is installed.

        Parameters
        ----------
        max_rows : int, optional
            Leave out the middle rows of longer tables.
        path : str or path, optional
            Write a whole page to this file instead.
        """
        _refuse_path("to_html", max_rows)
        fragment = html.render(self.title, self._drawable(), self.language, max_rows)
        if path is None:
            return fragment
        save({Path(path): html.page(self.title, fragment, self.language).encode()})
        return None

    @overload
    def to_markdown(self) -> str: ...
    @overload
    def to_markdown(self, path: FilePath) -> None: ...
    def to_markdown(self, path: FilePath | None = None) -> str | None:
        """Return the report as Markdown, without the figures.

        Parameters
        ----------
        path : str or path, optional
            Write to this file instead.
        """
        document = markdown.render(self.title, self.sections, self.language)
        if path is None:
            return document
        save({Path(path): document.encode()})
        return None

    @overload
    def to_latex(self, standalone: bool = False) -> str: ...
    @overload
    def to_latex(self, standalone: bool = False, *, path: FilePath) -> None: ...
    def to_latex(
        self, standalone: bool = False, *, path: FilePath | None = None
    ) -> str | None:
        """Return the report as LaTeX, without the figures.

        Parameters
        ----------
        standalone : bool, default=False
            Return a whole document; compile it with XeLaTeX if it holds Chinese.
            Otherwise your preamble needs booktabs, float and longtable.
        path : str or path, optional
            Write a whole document to this file instead, with the figures beside it:
            ``paper.tex`` gets ``paper-figure-1.pdf`` and so on.
        """
        _refuse_path("to_latex", standalone)
        if path is None:
            return latex.render(self.title, self.sections, self.language, standalone)
        save(latex.files(self.title, self.sections, self.language, Path(path)))
        return None

    def _drawable(self) -> list[Section]:
        """Return the sections, less the figures if matplotlib is missing."""
        if any(section.figure for section in self.sections):
            try:
                require("matplotlib.figure")
            except ImportError:
                return without_figures(self.sections)
        return self.sections


def _named(path: FilePath, suffix: str) -> Path:
    """Refuse a name under which the file would not open."""
    if Path(path).suffix.lower() != suffix:
        raise ValueError(
            f"This writes a {suffix} file. End the name {str(path)!r} with that."
        )
    return Path(path)


def _refuse_path(method: str, given: object) -> None:
    if isinstance(given, str | PathLike):
        raise TypeError(f"To write a file, call {method}(path={str(given)!r}).")
