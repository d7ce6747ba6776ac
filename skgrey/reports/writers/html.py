"""A report as an HTML fragment."""

from html import escape

from skgrey.reports._section import Section
from skgrey.reports.writers.cells import to_text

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


def render(
    title: str, sections: list[Section], language: str, max_rows: int | None
) -> str:
    """Return the report with its own style, and tables cut to ``max_rows``."""
    parts = [
        f'<div class="{_CLASSES}" lang="{language}">',
        _STYLE,
        f"<h3>{escape(title)}</h3>",
    ]
    for section in sections:
        parts += _section(section, max_rows)
    parts.append("</div>")
    return "\n".join(parts)


def _section(section: Section, max_rows: int | None) -> list[str]:
    parts = [f"<h4>{escape(section.title)}</h4>"]
    if section.table is not None:
        cells = to_text(section.table, max_rows)
        parts.append(cells.to_html(index=False, border=0))
    parts += [f"<p><code>{escape(line.text)}</code></p>" for line in section.equations]
    parts += [f"<p>{escape(sentence)}</p>" for sentence in section.text]
    return parts
