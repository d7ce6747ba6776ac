"""Seasons."""

PHRASES = {
    "seasons": ("Seasonal indices", "季节指数"),
    "factor": ("Factor", "季节因子"),
    "offset": ("Offset", "季节增量"),
}
