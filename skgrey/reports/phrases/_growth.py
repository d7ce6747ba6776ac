"""The working of the automatic forecast."""

PHRASES = {
    "laws": ("The exponential law E and the linear law L", "指数规律 E 与线性规律 L"),
    "laws_note": (
        "The forecast starts at the last value, and blends steady growth (E) with steady increments (L). The observed rate is a weighted mean of the changes. The rate g is what is expected to go on, and the share d of it is kept at each step. The momentum m carries on or reverses the latest surprises, and the share p of it is left after each step. A small network, trained on public statistics, chose these from the shape of the series and of any that are pooled with it.",
        "预测从最后一个观测值出发，对等比增长（E）与等差增长（L）加权。观测增长率是各期变化的加权平均；增长率 g 是预计能够延续的部分，每步保留的比例为 d；动量 m 延续或抵消最近的意外变动，每步保留的比例为 p。这些参数由一个在公开统计数据上训练的小型神经网络，根据本序列（及与之合并的序列）的形态给出。",
    ),
    "nothing_pooled": (
        "There is no other series to learn from. Columns are pooled apart, so if they are one quantity in several places, pass y.unstack(). Some of sktime's wrappers also fit one series at a time.",
        "没有可供合并的其他序列。各列是分别合并的，若各列是同一指标在不同地区的数值，请传入 y.unstack()；sktime 的某些包装器也会逐个序列建模。",
    ),
    "law": ("Law", "规律"),
    "raw_rate": ("Observed rate", "观测增长率"),
    "rate_g": ("Rate g", "增长率 g"),
    "damping_d": ("Damping d", "阻尼系数 d"),
    "momentum_m": ("Momentum m", "动量 m"),
    "growth_rate": ("Growth rate", "增长率"),
    "damping": ("Damping", "阻尼系数"),
    "momentum": ("Momentum", "动量"),
    "persistence": ("Persistence p", "动量持续系数 p"),
    "n_pooled": ("Other series learnt from", "参与合并的其他序列数"),
    "noise": ("Noise", "噪声水平"),
    "exponential_weight": ("Weight of the exponential law", "指数规律权重"),
    "linear_weight": ("Weight of the linear law", "线性规律权重"),
}
