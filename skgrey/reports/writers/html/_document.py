"""The blocks of a report as HTML."""

from base64 import b64encode

from skgrey.reports._section import Section
from skgrey.reports.phrases import phrase
from skgrey.reports.writers.grid import Grid, HeaderCell, to_grid
from skgrey.reports.writers.html._math import mathml
from skgrey.reports.writers.markup import escape, tag
from skgrey.reports.writers.outline import (
    Block,
    Equation,
    Heading,
    Picture,
    Prose,
    Table,
    outline,
)

# In a notebook, the last two stop "$" in a name from starting a formula.
_CLASSES = "skgrey tex2jax_ignore mathjax_ignore"
_STYLE = """<style>
.skgrey {max-width: 52em}
.skgrey figure {margin: 1.5em 0 .8em; overflow-x: auto}
.skgrey figcaption {font-weight: bold; text-align: center}
.skgrey img {display: block; margin: auto; max-width: 100%}
.skgrey table {border-collapse: collapse;
  border-top: 2px solid; border-bottom: 2px solid; margin: .5em auto}
.skgrey thead {border-bottom: 1px solid}
.skgrey th, .skgrey td {padding: .2em .8em; text-align: right;
  font-variant-numeric: tabular-nums}
.skgrey th[colspan] {text-align: center}
.skgrey tr:first-child th:first-child, .skgrey td:first-child {text-align: left}
.skgrey .formula {display: flex; align-items: center; margin: .6em 0}
.skgrey .formula div {flex: 1}
</style>"""


def render(
    title: str, sections: list[Section], language: str, max_rows: int | None
) -> str:
    """Return a fragment with its own style, and tables cut to ``max_rows``."""
    parts = [
        f'<div class="{_CLASSES}" lang="{language}">',
        _STYLE,
        tag("h3", escape(title)),
        *(_block(own, language, max_rows) for own in outline(sections, language)),
        "</div>",
    ]
    return "\n".join(parts)


def page(title: str, fragment: str, language: str) -> str:
    """Return a whole page around the fragment."""
    head = tag("head", '<meta charset="utf-8">', tag("title", escape(title)))
    return (
        f"<!DOCTYPE html>\n{tag('html', head, tag('body', fragment), lang=language)}\n"
    )


def _block(block: Block, language: str, max_rows: int | None) -> str:
    match block:
        case Heading(text, level):
            return tag(f"h{3 + level}", escape(text))
        case Table(table, title, number):
            caption = _caption(phrase("caption_table", language), number, title)
            return tag("figure", caption, _table(to_grid(table, max_rows)))
        case Picture(figure, title, number):
            # As an image, an SVG file can neither run scripts nor restyle the page.
            source = f"data:image/svg+xml;base64,{b64encode(figure.svg()).decode()}"
            caption = _caption(phrase("caption_figure", language), number, title)
            return tag("figure", f'<img src="{source}" alt="{escape(title)}">', caption)
        case Equation(text, lead_in, number):
            label = tag("p", escape(lead_in)) if lead_in else ""
            return f'{label}<div class="formula">{mathml(text)}({number})</div>'
        case Prose(sentences):
            return "\n".join(tag("p", escape(sentence)) for sentence in sentences)


def _caption(word: str, number: int, title: str) -> str:
    return tag("figcaption", f"{word} {number}&emsp;{escape(title)}")


def _table(grid: Grid) -> str:
    header = [
        tag("tr", *(_header_cell(cell) for cell in row if cell.n_rows))
        for row in grid.header()
    ]
    rows = [
        tag("tr", *(tag("td", escape(cell)) for cell in row))
        for row in grid.without_repeats().rows()
    ]
    return tag("table", tag("thead", *header), tag("tbody", "\n".join(rows)))


def _header_cell(cell: HeaderCell) -> str:
    spans = {"colspan": cell.n_columns, "rowspan": cell.n_rows}
    merged = {name: span for name, span in spans.items() if span > 1}
    return tag("th", escape(cell.text), **merged)
