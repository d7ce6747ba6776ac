"""The page and the styles. Lengths are in twips, of which a point has 20."""

from skgrey.reports.writers.markup import tag
from skgrey.reports.writers.word._text import KEEP_WITH_NEXT

A4 = 11906, 16838
SIDE_MARGIN = 1304
TEXT_WIDTH = A4[0] - 2 * SIDE_MARGIN
TALLEST_FIGURE = 12500
#: In points: the Chinese sizes 五号 and 小五.
BODY_SIZE = 10.5
TABLE_SIZE = 9

#: In eighths of a point.
THICK_RULE = {"val": "single", "sz": 12, "space": 0, "color": "000000"}
THIN_RULE = THICK_RULE | {"sz": 6}

_LATIN_FONT = "Times New Roman"
_CENTRED = tag("w:jc", val="center")
_KEEP_LINES = "<w:keepLines/>"


def page() -> str:
    size = tag("w:pgSz", w=A4[0], h=A4[1])
    sides = {"left": SIDE_MARGIN, "right": SIDE_MARGIN}
    margins = tag(
        "w:pgMar", top=1440, bottom=1440, **sides, header=720, footer=720, gutter=0
    )
    return tag("w:sectPr", size, margins)


def settings() -> str:
    """Return the document's settings, which keep Word out of compatibility mode."""
    uri = "http://schemas.microsoft.com/office/word"
    mode = tag("w:compatSetting", name="compatibilityMode", uri=uri, val=15)
    math = tag("m:mathPr", tag("m:mathFont", val="Cambria Math"))
    languages = tag("w:themeFontLang", val="en-US", eastAsia="zh-CN")
    return tag("w:compat", mode) + math + languages


def styles(language: str) -> str:
    body = _font("宋体", BODY_SIZE)
    small = _font("宋体", TABLE_SIZE)
    languages = tag("w:lang", val="en-US", eastAsia="zh-CN")
    indent = tag("w:ind", firstLineChars=200, firstLine=420) if language == "zh" else ""
    justified = tag("w:jc", val="both")
    prose = "<w:widowControl/>" + _spacing(120, 60, line=300) + indent + justified
    tabs = tag(
        "w:tabs",
        tag("w:tab", val="center", pos=TEXT_WIDTH // 2),
        tag("w:tab", val="right", pos=TEXT_WIDTH),
    )

    def strong(size: float) -> str:
        return _font("黑体", size, bold=True)

    def heading(level: int, size: float) -> str:
        outline_level = tag("w:outlineLvl", val=level - 1)
        layout = KEEP_WITH_NEXT + _spacing(300, 120) + outline_level
        return _style(f"Heading{level}", f"heading {level}", layout, strong(size))

    normal = tag("w:name", val="Normal"), "<w:qFormat/>", tag("w:rPr", body)
    caption = _KEEP_LINES + _spacing(200, 100) + _CENTRED
    figure = KEEP_WITH_NEXT + _spacing(240, 0) + _CENTRED
    equation = _KEEP_LINES + tabs + _spacing(120, 60, line=300)
    parts = [
        tag("w:docDefaults", tag("w:rPrDefault", tag("w:rPr", body, languages))),
        tag("w:style", *normal, type="paragraph", default=1, styleId="Normal"),
        _style("Title", "Title", _spacing(0, 240) + _CENTRED, strong(16)),
        heading(1, 14),
        heading(2, 12),
        _style("BodyText", "Body Text", prose, body),
        _style("Caption", "caption", caption, strong(TABLE_SIZE)),
        _style("Footer", "footer", _CENTRED, small),
        _style("TableText", "Table Text", _spacing(40, 40) + _CENTRED, small, own=True),
        _style("Figure", "Figure", figure, body, own=True),
        _style("Equation", "Equation", equation, body, own=True),
    ]
    return "".join(parts)


def _style(key: str, name: str, layout: str, font: str, own: bool = False) -> str:
    return tag(
        "w:style",
        tag("w:name", val=name),
        tag("w:basedOn", val="Normal"),
        "<w:qFormat/>",
        tag("w:pPr", layout),
        tag("w:rPr", font),
        type="paragraph",
        customStyle=int(own),
        styleId=key,
    )


def _font(chinese: str, size: float, bold: bool = False) -> str:
    latin = dict.fromkeys(("ascii", "hAnsi", "cs"), _LATIN_FONT)
    parts = [
        tag("w:rFonts", **latin, eastAsia=chinese),
        "<w:b/>" if bold else "",
        tag("w:color", val="000000"),
        tag("w:sz", val=round(2 * size)),
    ]
    return "".join(parts)


def _spacing(before: int, after: int, line: int = 240) -> str:
    return tag("w:spacing", before=before, after=after, line=line, lineRule="auto")
