"""Elements of XML and HTML, as text."""

import html

from skgrey.reports.writers.cells import one_line


def escape(text: str) -> str:
    return html.escape(one_line(text))


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """Return an element of markup. Attributes take its prefix, as in ``w:val``."""
    prefix = name[: name.find(":") + 1]
    settings = "".join(
        f' {prefix}{key}="{escape(str(value))}"' for key, value in attributes.items()
    )
    return f"<{name}{settings}>{''.join(children)}</{name}>"
