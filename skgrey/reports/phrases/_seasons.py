"""Seasons."""

PHRASES = {
    "seasons": ("Seasonal indices", "季节指数"),
    "factor": ("Factor", "季节因子"),
    "offset": ("Offset", "季节增量"),
    "season_belief": ("Weight of the measured seasons", "实测季节波动的权重"),
    "smoothed_level": ("Smoothed level", "平滑水平值"),
    "level_slope": ("Slope of the level", "水平值的斜率"),
    "level_fade": ("Damping of that slope", "斜率的阻尼系数"),
    "level_weight": ("Weight of the smoothed level", "平滑水平值的权重"),
    "seasonal_symbols": (
        "Here x is the series without its seasons, and ŷ the forecast with them. The trend T blends the growth forecast of x with its smoothed level. F and O are the seasonal factor and offset.",
        "此处 x 为剔除季节波动后的序列，ŷ 为含季节波动的预测值。趋势 T 是 x 的增长预测值与其平滑水平值的加权平均；F 与 O 为季节因子与季节增量。",
    ),
    "seasons_note": (
        "The rows are F(h) and O(h) from h = 1, and they repeat in later cycles. They are the measured seasons, shrunk as far as those are in doubt. The fit uses them too, although they were measured on the same data.",
        "各行依次为 h = 1 起的 F(h) 与 O(h)，此后按周期重复。二者由实测季节波动按其不确定程度收缩而得。样本内拟合也使用了这些由同一样本估计的指数。",
    ),
    "indices_note": (
        "y is the series, x the series without its seasons, and a hat marks the model's value. The rows are the factor F and the offset O of each season in the next cycle; every cycle has the same.",
        "其中 y 为原始序列，x 为剔除季节波动后的序列，带估计号的字母表示模型值。各行为下一周期各期的季节因子 F 与季节增量 O，各周期相同。",
    ),
    "uneven_seasons": (
        "The readings have clear seasons, which are not followed at uneven times. Number the readings with .reset_index(drop=True), and give AutoGreyForecaster the readings per cycle as sp.",
        "数据具有明显的周期性，但按实际时间建模时不考虑周期波动；请用 .reset_index(drop=True) 按顺序编号，并将每个周期的观测次数作为 sp 传给 AutoGreyForecaster。",
    ),
    "skipped_season": (
        "A season that is forecast was never observed. Neither its forecast nor its interval allows for how it may differ from the others.",
        "所预测的某个季节（或月份）从未有过观测值，其预测值和预测区间都没有考虑它与其他季节的差异。",
    ),
    "unseen_season": (
        "A season that is forecast was blank in every cycle. Its forecast rests on interpolation alone, so its interval is wide; do not use the point. If the values are year-to-date totals, forecast their differences.",
        "所预测的某个季节（或月份）在各周期中均无观测值，其预测值完全来自插值，预测区间因而很宽，请勿使用该点预测。若数据为累计值，应改为对当期值建模。",
    ),
    "no_period": (
        "The time labels give no seasonal period, so no seasons are used. Set sp, or label the data by month or quarter.",
        "无法从时间标签得到季节周期，故未考虑季节波动；请设定 sp，或以月份、季度作为标签。",
    ),
    "few_cycles": (
        "The series has too few cycles for this seasonal method, so the forecast of AutoGreyForecaster is given instead.",
        "序列的周期数不足以使用该季节方法，已改用 AutoGreyForecaster 的自动预测。",
    ),
    "season_degenerate": (
        "The curve of at least one season was degenerate, so that season's automatic forecast stands in for it. {setting} gives the raw numbers.",
        "至少一个季节的曲线退化，已改用该季节的自动预测；原始结果可通过 {setting} 得到。",
    ),
    "seasonal": (
        "The series has clear seasons, which this model cannot follow. AutoGreyForecaster and SeasonalForecaster can.",
        "序列具有明显的季节性，而本模型无法描述季节波动；可改用 AutoGreyForecaster 或 SeasonalForecaster。",
    ),
}
