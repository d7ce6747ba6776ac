"""The blocks of a report as LaTeX, and the document around them."""

import re
from pathlib import Path
from zlib import crc32

from skgrey.reports._section import Section
from skgrey.reports.writers.cells import with_minus_signs
from skgrey.reports.writers.latex._math import equation
from skgrey.reports.writers.latex._tables import table
from skgrey.reports.writers.latex._text import environment, escape
from skgrey.reports.writers.outline import (
    Block,
    Equation,
    Heading,
    Picture,
    Prose,
    Table,
    outline,
    without_figures,
)

_LATIN_CLASS = r"""\documentclass{article}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\fi"""
_PACKAGES = r"""\usepackage{booktabs,float,graphicx,longtable}
\usepackage[a4paper,margin=2cm]{geometry}
\usepackage[font=small,labelsep=quad,skip=6pt]{caption}
\pagestyle{plain}
\raggedbottom
\setlength{\emergencystretch}{3em}"""


def render(title: str, sections: list[Section], language: str, standalone: bool) -> str:
    """Return a fragment or a whole document, without the figures."""
    body = _body(title, without_figures(sections), language, stem="")
    return _document(body, language) if standalone else body


def files(
    title: str, sections: list[Section], language: str, path: Path
) -> dict[Path, bytes]:
    """Return a whole document for this path, and its figures to lie beside it."""
    stem = _safe_stem(path.stem)
    figures = {
        path.with_name(_file_name(stem, block)): block.figure.image("pdf")
        for block in outline(sections, language)
        if isinstance(block, Picture)
    }
    document = _document(_body(title, sections, language, stem), language)
    return figures | {path: document.encode()}


def _safe_stem(stem: str) -> str:
    """Return a name that any TeX reads, and that differs between documents."""
    safe = re.sub("[^A-Za-z0-9-]", "", stem)
    return safe if safe == stem else f"{safe}{crc32(ascii(stem).encode()):08x}"


def _file_name(stem: str, picture: Picture) -> str:
    return f"{stem}-figure-{picture.number}.pdf"


def _document(body: str, language: str) -> str:
    lines = [_document_class(body, language), _PACKAGES, environment("document", body)]
    return "\n".join(lines) + "\n"


def _document_class(body: str, language: str) -> str:
    if language == "zh":
        return r"\documentclass{ctexart}"
    has_chinese = re.search("[\u4e00-\u9fff]", body)
    return r"\documentclass[scheme=plain]{ctexart}" if has_chinese else _LATIN_CLASS


def _body(title: str, sections: list[Section], language: str, stem: str) -> str:
    parts = [rf"\section*{{{escape(title)}}}"]
    for block in outline(sections, language):
        # A blank line before an equation would print as one.
        gap = "\n" if isinstance(block, Equation) and not block.lead_in else "\n\n"
        parts += [gap, _block(block, language, stem)]
    return "".join(parts) + "\n"


def _block(block: Block, language: str, stem: str) -> str:
    match block:
        case Heading(text, level):
            return rf"\{'sub' * level}section*{{{escape(text)}}}"
        case Table():
            return table(block, language)
        case Picture(_, title):
            image = rf"\centering\includegraphics{{{_file_name(stem, block)}}}"
            caption = rf"\caption{{{escape(title)}}}"
            return environment("figure", image, caption, options="[H]")
        case Equation(text, lead_in):
            return f"{escape(lead_in)}\n{equation(text)}".lstrip()
        case Prose():
            return escape(with_minus_signs(block.paragraph(language)))
