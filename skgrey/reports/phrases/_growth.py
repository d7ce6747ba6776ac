"""The working of the automatic forecast."""

PHRASES = {
    "laws": ("The exponential law E and the linear law L", "指数规律 E 与线性规律 L"),
    "law": ("Law", "规律"),
    "raw_rate": ("Observed rate", "观测增长率"),
    "rate_g": ("Rate g", "增长率 g"),
    "damping_d": ("Damping d", "阻尼系数 d"),
    "momentum_m": ("Momentum m", "动量 m"),
    "growth_rate": ("Growth rate", "增长率"),
    "damping": ("Damping", "阻尼系数"),
    "momentum": ("Momentum", "动量"),
    "noise": ("Noise", "噪声水平"),
    "exponential_weight": ("Weight of the exponential law", "指数规律权重"),
    "linear_weight": ("Weight of the linear law", "线性规律权重"),
}
