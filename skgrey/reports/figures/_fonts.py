"""A font for Chinese labels."""

from typing import Any

from skgrey._optional import require
from skgrey.exceptions import warn

_CHINESE_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "SimHei",
    "SimSun",
    "PingFang SC",
    "Heiti SC",
    "Songti SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Arial Unicode MS",
    "Noto Sans CJK JP",
    "Droid Sans Fallback",
)
NO_FONT = (
    "Chinese labels need a font such as Noto Sans CJK SC or SimHei. Install one, and "
    "empty the folder that matplotlib.get_cachedir() names."
)


def chinese_fonts() -> list[str]:
    """Return the best installed font for Chinese, or none."""
    installed = require("matplotlib.font_manager").get_font_names()
    return [font for font in _CHINESE_FONTS if font in installed][:1]


def set_chinese_font(texts: list[Any]) -> None:
    """Let each of these matplotlib texts fall back on that font if it needs to."""
    chinese = [text for text in texts if any(c >= "\u2e80" for c in text.get_text())]
    if not chinese:
        return
    fonts = chinese_fonts()
    if not fonts:
        warn(NO_FONT)
    for text in chinese:
        text.set_fontfamily([*text.get_fontfamily(), *fonts])
