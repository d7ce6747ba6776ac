"""The comparison with the naive forecast."""

PHRASES = {
    "naive": ("Naive (last value)", "朴素法（上期值）"),
    "seasonal_naive": ("Seasonal naive (last cycle)", "季节朴素法（上一周期同期值）"),
    "baseline": ("Baseline", "比较基准"),
    "drift": ("Drift", "漂移法"),
    "relative_mae": ("Error relative to the naive forecast", "与朴素法的误差之比"),
    "against_naive": ("Held-out / naive", "样本外/朴素法"),
    "beats_naive": (
        "On held-out data its error was {ratio:.2f} times that of repeating the last value.",
        "样本外误差是朴素法（重复上期值）的 {ratio:.2f} 倍，优于朴素法。",
    ),
    "loses_to_naive": (
        "On held-out data it was no better than repeating the last value, so treat the forecast with caution.",
        "样本外表现不优于朴素法（重复上期值），请谨慎使用预测结果。",
    ),
    "relative_to_seasonal_naive": (
        "Error relative to the seasonal naive forecast",
        "与季节朴素法的误差之比",
    ),
    "relative_to_mixed": (
        "Error relative to the naive forecast, seasonal where the series is",
        "与朴素法的误差之比（季节性序列用季节朴素法）",
    ),
    "seasonal_baseline": (
        "For a series with clear seasons the baseline is the seasonal naive forecast: the latest value of the same season, or the last value if three cycles hold none.",
        "对具有明显季节性的序列，比较基准为季节朴素法：取最近的同期值；若前三个周期均无同期值，则取上期值。",
    ),
    "beats_seasonal_naive": (
        "On held-out data its error was {ratio:.2f} times that of repeating the last cycle.",
        "样本外误差是季节朴素法（重复上一周期）的 {ratio:.2f} 倍，优于季节朴素法。",
    ),
    "loses_to_seasonal_naive": (
        "On held-out data it was no better than repeating the last cycle, so treat the forecast with caution.",
        "样本外表现不优于季节朴素法（重复上一周期），请谨慎使用预测结果。",
    ),
    "seasonal_panel_verdict": (
        "On held-out data the model beat the naive forecast, seasonal where the series is, for {wins:,} of {n:,} series.",
        "在 {n:,} 个序列中，有 {wins:,} 个的样本外表现优于朴素法（季节性序列用季节朴素法）。",
    ),
    "panel_verdict": (
        "On held-out data the model beat the naive forecast for {wins:,} of {n:,} series.",
        "在 {n:,} 个序列中，有 {wins:,} 个的样本外表现优于朴素法。",
    ),
}
