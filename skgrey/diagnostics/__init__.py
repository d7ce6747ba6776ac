"""The textbook test of a series, and the textbook grade of a fit."""

from skgrey.diagnostics._accuracy import AccuracyGrade, accuracy_grade
from skgrey.diagnostics._level_ratio import LevelRatioTest, level_ratio_test, ratio_test

__all__ = [
    "AccuracyGrade",
    "LevelRatioTest",
    "accuracy_grade",
    "level_ratio_test",
    "ratio_test",
]
