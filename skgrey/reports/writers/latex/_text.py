"""Text that LaTeX prints as it is."""

import re
import unicodedata

from skgrey.reports.writers.cells import MINUS, one_line


def _greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    return "\\" + (name.title() if letter.isupper() else name.lower())


#: The text fonts lack these, so they are set as mathematics.
SYMBOLS = {own: _greek_command(own) for own in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"} | {
    MINUS: "-",
    "×": r"\times",
    "±": r"\pm",
    "·": r"\cdot",
    "≤": r"\leq",
    "≥": r"\geq",
    "≈": r"\approx",
    "→": r"\rightarrow",
    "∞": r"\infty",
    "⋯": r"\cdots",
    "∑": r"\sum",
    "∫": r"\int",
}
_ESCAPES = str.maketrans(
    {c: "\\" + c for c in "&%$#_{}"}
    | {c: "{" + c + "}" for c in "[]*`'"}  # these could join the command before them
    | {c: f"${command}$" for c, command in SYMBOLS.items()}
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


def escape(text: str) -> str:
    escaped = one_line(text).translate(_ESCAPES)
    escaped = re.sub("([A-Za-z])\u0302", r"\\^{\1}", escaped)
    escaped = re.sub("[⁰¹²³⁴-⁹⁽⁾]+", lambda run: _script("super", run[0]), escaped)
    escaped = re.sub("[₀-₉]+", lambda run: _script("sub", run[0]), escaped)
    return re.sub("-(?=-)", "-{}", escaped)  # two hyphens would join into a dash


def _script(place: str, characters: str) -> str:
    return rf"\text{place}script{{{unicodedata.normalize('NFKC', characters)}}}"


def environment(name: str, *lines: str, options: str = "") -> str:
    return "\n".join([rf"\begin{{{name}}}{options}", *lines, rf"\end{{{name}}}"])
