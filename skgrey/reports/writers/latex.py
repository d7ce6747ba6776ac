"""A report as LaTeX."""

import re

import pandas as pd

from skgrey._optional import require
from skgrey.reports._section import Section
from skgrey.reports.phrases import phrase
from skgrey.reports.writers.cells import one_line, to_text

#: A table with more rows may break across pages.
PAGE_ROWS = 35
#: A table with more columns is set in a smaller font.
PAGE_COLUMNS = 6

_LATIN_CLASS = r"""\documentclass{article}
\usepackage[T1]{fontenc}
\usepackage{lmodern}"""
_PACKAGES = r"""\usepackage{booktabs,float,longtable}
\usepackage[margin=2cm]{geometry}
\setlength{\belowcaptionskip}{4pt}"""
_COMPACT = r"\footnotesize\setlength{\tabcolsep}{3pt}"

_ESCAPES = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {c: "{" + c + "}" for c in "[]*`'"}  # these could join the command before them
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\textquotedbl{}",
    }
)

#: Patterns in a printed equation and their replacements, applied in order.
_MATH = {
    r"(\d)e\+?(-?)0*(\d+)": r"\1 \\times 10^{\2\3}",  # 2e-05
    r"\^\(([^)]*)\)": r"^{\1}",  # e^(-a k)
    r"\^(-?[\d.]+)": r"^{\1}",  # z^0.5
    r"\b([A-Za-z])(\d+)\b": r"\1_{\2}",  # X1
    r"\b(ln|exp)\b": r"\\\1",
    r"\.\.\.": r"\\dots",
    "×": r"\\times",
    r"(\d) (?=[A-Za-z(])": r"\1\\,",  # a thin space after a coefficient
}


def render(title: str, sections: list[Section], language: str, standalone: bool) -> str:
    """Return the report as a fragment, or as a whole document."""
    require("jinja2")
    parts = [rf"\section*{{{_escape(title)}}}"]
    for section in sections:
        parts += _section(section, language)
    body = "\n\n".join(parts) + "\n"
    return _document(body, language) if standalone else body


def _document(body: str, language: str) -> str:
    lines = [_document_class(body, language), _PACKAGES, r"\begin{document}", body]
    return "\n".join(lines) + "\\end{document}\n"


def _document_class(body: str, language: str) -> str:
    has_chinese = re.search("[\u4e00-\u9fff]", body)
    if not has_chinese:
        return _LATIN_CLASS
    if language == "en":  # Chinese names, but English captions
        return r"\documentclass[scheme=plain]{ctexart}"
    return r"\documentclass{ctexart}"


def _section(section: Section, language: str) -> list[str]:
    title = _escape(section.title)
    if section.table is None:
        parts = [rf"\subsection*{{{title}}}"]
    else:
        parts = [_table(section.table, title, language)]
    for equation in section.equations:
        parts.append(rf"\begin{{center}}${_math(equation.text)}$\end{{center}}")
    if section.text:
        parts.append(_escape(" ".join(section.text)))
    return parts


def _table(table: pd.DataFrame, caption: str, language: str) -> str:
    cells = to_text(table, escape=_escape)
    n_rows, n_columns = cells.shape
    n_labels = table.index.nlevels
    is_long = n_rows > PAGE_ROWS
    code = cells.to_latex(
        index=False,
        caption=caption,
        longtable=is_long,
        position=None if is_long else "H",
        column_format="l" * n_labels + "r" * (n_columns - n_labels),
    )
    # pandas has an option for neither of these.
    code = code.replace("\\begin{tabular}", "\\centering\n\\begin{tabular}")
    code = code.replace("Continued on next page", phrase("continued", language))
    return f"{{{_COMPACT}\n{code}}}" if n_columns > PAGE_COLUMNS else code


def _math(equation: str) -> str:
    """Typeset one of our own equations, which never hold users' text."""
    for pattern, replacement in _MATH.items():
        equation = re.sub(pattern, replacement, equation)
    return equation


def _escape(text: str) -> str:
    is_negative_number = re.fullmatch(r"-[\d.e+-]+", text)
    if is_negative_number:
        return f"$-${text[1:]}"
    escaped = one_line(text).translate(_ESCAPES)
    return re.sub("-(?=-)", "-{}", escaped)  # two hyphens would join into a dash
