"""The drivers of the automatic forecast."""

PHRASES = {
    "driver_effects": ("The drivers' effects", "影响因素的作用"),
    "elasticity": ("Elasticity e", "弹性 e"),
    "knee": ("Knee", "转折点"),
    "expected": ("Its own next forecast", "其自身的下一期预测值"),
    "driver_effects_note": (
        "The equations above give the forecast without drivers. Its G is then raised by e (G(given) - G(own forecast)) for each driver. G(v) is ln(v/knee) above the knee and v/knee - 1 below it; the series' own knee is {knee:.6g}. Fitted values are moved in the same way, by the drivers' actual values. The elasticities describe how the series have moved together, and prove no cause.",
        "上述方程给出不含影响因素的预测值；对每个影响因素，再将其 G 值增加 e ×（G(给定值) - G(自身预测值)）。G(v) 在转折点以上为 ln(v/转折点)，以下为 v/转折点 - 1；目标序列的转折点为 {knee:.6g}。拟合值也按同样方法，根据影响因素的实际值作了调整。弹性只反映各序列的共同变动，不能证明因果关系。",
    ),
    "driver_future": ("The drivers' future values", "影响因素的未来值"),
    "given": ("Given", "给定值"),
    "own_forecast": ("Its own forecast", "其自身的预测值"),
    "surprise_lasts": (
        "Where no value is given, the latest difference in G is kept, or none at first.",
        "未给定数值的时期，沿用最近一期的 G 值之差；此前若无给定值，则取 0。",
    ),
    "drivers_completed": (
        "Where the drivers' future values were not given, the table holds their forecasts.",
        "未给定的影响因素未来值，表中列出的是其预测值。",
    ),
    "drivers_forecast": (
        "Some future driver values were not given, so they were forecast. Pass them in X to use your own.",
        "部分影响因素的未来值未给出，已自动预测；如需使用自己的数值，请通过 X 传入。",
    ),
    "drivers_unused": (
        "A driver has no values at the times of y, or never varies, so it is not used.",
        "某个影响因素在 y 的样本期内没有数值或始终不变，未予使用。",
    ),
}
