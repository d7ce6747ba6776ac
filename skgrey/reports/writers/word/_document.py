"""The blocks of a report in Word, and the file around them."""

import re
from datetime import UTC, datetime
from io import BytesIO
from typing import TYPE_CHECKING

from skgrey._optional import require
from skgrey.limits import MAX_WORD_CELLS
from skgrey.reports._section import Section
from skgrey.reports.phrases import phrase
from skgrey.reports.writers.cells import one_line, with_minus_signs
from skgrey.reports.writers.grid import n_columns
from skgrey.reports.writers.markup import tag
from skgrey.reports.writers.outline import (
    Block,
    Equation,
    Heading,
    Picture,
    Prose,
    Table,
    outline,
)
from skgrey.reports.writers.word import _styles
from skgrey.reports.writers.word._math import equation
from skgrey.reports.writers.word._tables import table
from skgrey.reports.writers.word._text import (
    KEEP_WITH_NEXT,
    caption,
    field,
    paragraph,
    run,
)

if TYPE_CHECKING:
    from docx.document import Document
    from docx.oxml.xmlchemy import BaseOxmlElement

_CODE = re.compile(r"[!-~]{20}")
#: Parts of python-docx's template that belong to its own styles and contents.
_LEFTOVERS = "/stylesWithEffects", "/numbering", "/customXml", "/thumbnail"
_TWIPS_PER_INCH = 1440
_LONGEST_PROPERTY = 255
#: About as many characters as a line holds.
_LINE = 100
#: Straight after a table, LibreOffice would not keep a figure with its caption.
_HAIRLINE = paragraph("Normal", settings=tag("w:spacing", line=20, lineRule="exact"))


def render(title: str, sections: list[Section], language: str) -> bytes:
    """Return the report as a .docx file."""
    _check_size(sections)
    document = _blank_document(title, language)
    body = [paragraph("Title", run(title))]
    previous = None
    for block in outline(sections, language):
        if isinstance(previous, Table) and isinstance(block, Picture):
            body.append(_HAIRLINE)
        body.append(_block(block, language, document, isinstance(previous, Heading)))
        previous = block
    if isinstance(previous, Table):
        body.append(paragraph("Normal"))  # a document cannot end in a table
    _fill(document.element.body, *body, _styles.page())
    footer = document.sections[0].footer
    _fill(footer.part.element, paragraph("Footer", field("PAGE", 1)))
    buffer = BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _check_size(sections: list[Section]) -> None:
    tables = [section.table for section in sections if section.table is not None]
    n_cells = sum(len(own) * n_columns(own) for own in tables)
    if n_cells > MAX_WORD_CELLS:
        raise ValueError(
            f"The tables of this report have {n_cells:,} cells, and the limit for Word "
            f"is {MAX_WORD_CELLS:,}. Use to_excel, or report on one series with "
            "series=."
        )


def _blank_document(title: str, language: str) -> "Document":
    document = require("docx").Document()
    for relations in (document.part.rels, document.part.package.rels):
        for key, relation in list(relations.items()):
            if relation.reltype.endswith(_LEFTOVERS):
                del relations[key]
    _fill(document.styles.element, _styles.styles(language))
    _fill(document.settings.element, _styles.settings())
    properties = document.core_properties
    properties.title = one_line(title)[:_LONGEST_PROPERTY]
    properties.author = ""
    properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    return document


def _fill(element: "BaseOxmlElement", *contents: str) -> None:
    """Replace the children of an element."""
    oxml = require("docx.oxml")
    namespaces = oxml.ns.nsdecls("w", "m")
    element.clear()
    for content in contents:
        for parsed in oxml.parse_xml(f"<w:body {namespaces}>{content}</w:body>"):
            # lxml takes quadratic time to move a whole table, so its rows go singly.
            child = element.makeelement(parsed.tag, parsed.attrib)
            element.append(child)
            child.extend(list(parsed))


def _block(
    block: Block, language: str, document: "Document", after_heading: bool
) -> str:
    match block:
        case Heading(text, level):
            return paragraph(f"Heading{level}", run(text))
        case Table():
            return table(block, language)
        case Picture(_, title, number):
            runs = caption(phrase("caption_figure", language), number, title)
            return _image(block, document) + paragraph("Caption", runs)
        case Equation():
            return equation(block, language)
        case Prose():
            text = with_minus_signs(block.paragraph(language))
            # Justifying the line before a long piece of code would tear it apart.
            ragged = tag("w:jc", val="left") if _CODE.search(text) else ""
            # A heading and its opening line should not end a page.
            kept = KEEP_WITH_NEXT if after_heading and len(text) < _LINE else ""
            return paragraph("BodyText", run(text), settings=kept + ragged)


def _image(picture: Picture, document: "Document") -> str:
    """Return the figure at its own size, unless the page is smaller."""
    width, height = (inches * _TWIPS_PER_INCH for inches in picture.figure.size)
    scale = min(1, _styles.TEXT_WIDTH / width, _styles.TALLEST_FIGURE / height)
    shown_width = require("docx.shared").Twips(round(scale * width))
    image = BytesIO(picture.figure.image("png"))
    inline = document.part.new_pic_inline(image, shown_width, None)
    inline.docPr.set("id", str(picture.number))
    inline.docPr.set("name", f"Figure {picture.number}")
    inline.docPr.set("descr", one_line(picture.title))
    return paragraph("Figure", tag("w:r", tag("w:drawing", inline.xml)))
