"""Paragraphs, runs and fields."""

from skgrey.reports.writers.markup import escape, tag

TAB = "<w:r><w:tab/></w:r>"
LINE_BREAK = "<w:r><w:br/></w:r>"
KEEP_WITH_NEXT = "<w:keepNext/>"
#: Between the number of a caption and its title.
CAPTION_GAP = "  "


def paragraph(style: str, *runs: str, settings: str = "") -> str:
    return tag("w:p", tag("w:pPr", tag("w:pStyle", val=style), settings), *runs)


def run(text: str) -> str:
    return f'<w:r><w:t xml:space="preserve">{escape(text)}</w:t></w:r>' if text else ""


def field(instruction: str, value: int) -> str:
    """Return a field that shows its value even before Word updates it."""
    code = f'<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>'
    begin, separate, end = (
        tag("w:r", tag("w:fldChar", fldCharType=mark))
        for mark in ("begin", "separate", "end")
    )
    return begin + code + separate + run(str(value)) + end


def counter(name: str, number: int) -> str:
    return field(rf"SEQ {name} \* ARABIC", number)


def caption(word: str, number: int, title: str) -> str:
    """Return the runs of a numbered caption."""
    return run(f"{word} ") + counter(word, number) + run(CAPTION_GAP + title)
