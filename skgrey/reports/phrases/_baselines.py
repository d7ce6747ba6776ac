"""The comparison with the naive forecast."""

PHRASES = {
    "naive": ("Naive (last value)", "朴素法（上期值）"),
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
    "panel_verdict": (
        "On held-out data the model beat the naive forecast for {wins:,} of {n:,} series.",
        "在 {n:,} 个序列中，有 {wins:,} 个的样本外表现优于朴素法。",
    ),
}
