"""What was done to the data or the model. These are also the warnings."""

PHRASES = {
    "filled": (
        "The value for {times} was missing and has been interpolated.",
        "{times} 的数据缺失，已用插值补齐。",
    ),
    "mostly_filled": (
        "The times are so uneven that much of the series was interpolated. GM11, GreyVerhulst and AutoGreyForecaster can use the actual times.",
        "时间间隔很不均匀，序列中有较多数值由插值得到；GM11、GreyVerhulst 和 AutoGreyForecaster 可直接使用实际时间。",
    ),
    "blank_code": (
        "The only negative value is one such as -99 or -999, and it was taken as data. If it stands for a blank, give it to pandas as na_values.",
        "序列中唯一的负值是 -99、-999 一类的数，已按实际数据处理；若它表示缺失，请在读入时通过 na_values 指明。",
    ),
    "drivers_filled": (
        "Driver values for {times} were missing and have been interpolated.",
        "影响因素在 {times} 的数据缺失，已用插值补齐。",
    ),
    "unusable": (
        'The data is too short or faulty, so the forecast is NaN; errors="raise" names the cause.',
        '数据过短或有误，预测值为 NaN；设 errors="raise" 可查看原因。',
    ),
    "unfitted": (
        "The drivers do not cover the sample, so the forecast is NaN.",
        "影响因素未覆盖样本期，预测值为 NaN。",
    ),
    "degenerate": (
        "The textbook solution was degenerate: it blows up or collapses within a few steps. The automatic forecast of AutoGreyForecaster is given instead. {setting} gives the raw numbers.",
        "教科书解退化（在几步之内发散或塌缩），已改用自动灰色模型的预测；原始结果可通过 {setting} 得到。",
    ),
    "member_degenerate": (
        "A member's solution was degenerate, so the automatic forecast stands in for it.",
        "某个单项模型的解退化，已用自动预测代替。",
    ),
    "residuals_degenerate": (
        "The grey curve of the residuals was degenerate, so their automatic forecast is used.",
        "残差的灰色曲线退化，已改用残差的自动预测。",
    ),
    "floored": (
        "The forecast fell below zero and was raised to 0, since the series was never negative. If it can be negative, set nonnegative=False or state its domain.",
        "预测值小于零；因序列从未为负，已取为 0。若序列可以为负，请设 nonnegative=False 或给出 domain。",
    ),
    "stabilised": (
        "The least-squares solution was unstable or degenerate, so the stable model is used. {setting} gives the raw numbers.",
        "最小二乘解不稳定或退化，已改用稳定化模型；原始结果可通过 {setting} 得到。",
    ),
    "straight_line": (
        "The series touches or crosses zero, so a straight line was fitted instead of an exponential curve.",
        "序列含零或正负相间，已用直线代替指数曲线。",
    ),
    "outfitted": (
        "At the lags found, the stable model fits over twice as well as least squares, so it is used. {setting} gives the raw numbers.",
        "在所选滞后期下，稳定化模型的误差不到最小二乘解的一半，故予以采用；原始结果可通过 {setting} 得到。",
    ),
    "no_drivers": (
        "No X was given, so the model has no drivers.",
        "未提供 X，模型不含影响因素。",
    ),
    "one_column": (
        "The system has only one column, so nothing drives it. Some of sktime's wrappers fit one column at a time.",
        "系统只有一列数据，没有相互影响的其他序列；sktime 的某些包装器会逐列建模。",
    ),
    "late_drivers": (
        "The drivers start after y, so its first values were not fitted.",
        "影响因素的起始时间晚于 y，y 的最初几期未参与拟合。",
    ),
}
