"""Equations that Word can edit (OMML)."""

from skgrey.reports.phrases import phrase
from skgrey.reports.writers.breaking import equation_lines
from skgrey.reports.writers.markup import escape, tag
from skgrey.reports.writers.notation import (
    Brackets,
    E,
    Fraction,
    Node,
    Number,
    Operator,
    Row,
    Scripts,
    Space,
    Sum,
    Text,
    Variable,
)
from skgrey.reports.writers.outline import Equation
from skgrey.reports.writers.word._text import (
    KEEP_WITH_NEXT,
    LINE_BREAK,
    TAB,
    counter,
    paragraph,
    run,
)

_MATH_FONT = tag("w:rPr", tag("w:rFonts", ascii="Cambria Math", hAnsi="Cambria Math"))
#: LibreOffice would read these as the syntax of its own formulas.
_LOOKALIKES = str.maketrans('"\\', "″∖")
_AS_TEXT = tag("m:rPr", tag("m:nor"))


def equation(block: Equation, language: str) -> str:
    """Return the lead-in, and the equation centred with its number at the right."""
    lines = [TAB + _row("m:oMath", line) for line in equation_lines(block.text)]
    number = counter(phrase("caption_equation", language), block.number)
    runs = LINE_BREAK.join(lines), TAB, run("("), number, run(")")
    lead_in = paragraph("BodyText", run(block.lead_in), settings=KEEP_WITH_NEXT)
    return (lead_in if block.lead_in else "") + paragraph("Equation", *runs)


def _row(name: str, row: Row) -> str:
    # Word spaces a product by itself, but not words or two numbers.
    nodes = [
        node
        for position, node in enumerate(row)
        if node != Space() or _needs_space(row[position - 1], row[position + 1 :])
    ]
    return tag(name, *map(_node, nodes))


def _needs_space(before: Node, after: Row) -> bool:
    first = after[0] if after else None
    if isinstance(first, Scripts) and first.base != E:
        first = first.base
    return isinstance(before, Text) or isinstance(first, Number | Text)


def _node(node: Node) -> str:
    match node:
        case Number(text) | Operator(text) | Variable(text, has_hat=False):
            return _run(text, _MATH_FONT)
        case Variable(letter):
            hat = tag("m:accPr", tag("m:chr", val="\u0302"))
            return tag("m:acc", hat, _row("m:e", (Variable(letter),)))
        case Text(text):
            return _run(text.translate(_LOOKALIKES), _AS_TEXT)
        case Space():
            return _run("\u2009", _AS_TEXT)
        case Brackets(inside):
            return tag("m:d", _row("m:e", inside))
        case Scripts():
            return _scripts(node)
        case Fraction(above, below):
            return tag("m:f", _row("m:num", above), _row("m:den", below))
        case Sum():
            return _sum(node)


def _run(text: str, settings: str) -> str:
    return tag("m:r", settings, f'<m:t xml:space="preserve">{escape(text)}</m:t>')


def _scripts(node: Scripts) -> str:
    below = _row("m:sub", node.below) if node.below else ""
    above = _row("m:sup", node.above) if node.above else ""
    kind = "m:s" + "Sub" * bool(below) + "Sup" * bool(above)
    return tag(kind, _row("m:e", (node.base,)), below, above)


def _sum(node: Sum) -> str:
    settings = tag(
        "m:naryPr",
        tag("m:chr", val=node.symbol),
        tag("m:limLoc", val="subSup" if node.symbol == "∫" else "undOvr"),
        tag("m:subHide", val=int(not node.below)),
        tag("m:supHide", val=int(not node.above)),
    )
    limits = _row("m:sub", node.below), _row("m:sup", node.above)
    return tag("m:nary", settings, *limits, _row("m:e", node.term))
