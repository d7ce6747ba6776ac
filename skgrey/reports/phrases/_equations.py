"""Formulas: what introduces them, and what their symbols and coefficients mean."""

_HEADINGS = {
    "sequences": ("Accumulated and background series", "累加生成序列与背景值"),
    "model_data": ("The series in the equation", "方程所用的序列"),
    "smoothing": ("Smoothed coefficients", "各期平滑系数值"),
    "alpha": ("alpha", "α"),
    "phi": ("phi", "φ"),
    "R2": ("R2", "R²"),
    "meaning": ("Name", "名称"),
    "development_coefficient": ("Development coefficient", "发展系数"),
    "grey_input": ("Grey action quantity", "灰色作用量"),
    "time_coefficient": ("Coefficient of time", "时间项系数"),
    "driving_coefficient": ("Driving coefficient", "驱动系数"),
    "earlier_driving_coefficient": (
        "Driving coefficient, a step earlier",
        "上一期的驱动系数",
    ),
    "step_coefficient": ("Recursion coefficient", "递推系数"),
    "constant_term": ("Constant", "常数项"),
    "smoothing_constant": ("Smoothing constant", "平滑系数"),
    "determination": ("Coefficient of determination", "判定系数"),
    "f_statistic": ("F statistic", "F 统计量"),
    "p_value": ("Significance", "显著性"),
}

_LABELS = {
    "grey_equation": ("The grey equation is", "灰色方程为"),
    "model_equation": ("The equation is", "模型方程为"),
    "whitened_equation": ("Its whitened equation is", "白化微分方程为"),
    "response": ("The time-response function is", "时间响应式为"),
    "approximate_response": (
        "The approximate time-response function is",
        "近似时间响应式为",
    ),
    "restoring": ("The series is restored by", "累减还原式为"),
    "forecast_equation": ("The forecast is", "预测公式为"),
    "with_seasons": ("The seasons are put back by", "还原季节波动的公式为"),
    "without_seasons": ("The seasons are taken out by", "剔除季节波动的公式为"),
    "to_grey_numbers": ("The kernel and the greyness are", "核与灰度为"),
    "to_bounds": ("The bounds are restored by", "上下界的还原式为"),
}

_SYMBOLS = {
    "symbol_x": (
        "x is the series and k its position.",
        "其中 x 为建模序列，k 为序号。",
    ),
    "symbol_r": (
        "r is the kernel of the interval and k its position.",
        "其中 r 为区间灰数的核，k 为序号。",
    ),
    "symbol_g": (
        "g is the greyness of the interval and k its position.",
        "其中 g 为区间灰数的灰度，k 为序号。",
    ),
    "symbol_sums": ("{X} is its accumulation.", "{X} 为其累加生成序列。"),
    "symbol_background": ("z is the background value.", "z 为背景值（紧邻均值）。"),
    "symbol_binomial": (
        "C(a, j) is the binomial coefficient a (a - 1) ... (a - j + 1) / j!.",
        "C(a, j) 为广义二项式系数 a (a - 1) ... (a - j + 1) / j!。",
    ),
    "symbol_drivers": (
        "A numbered letter is the same quantity of a driver, at its lag: {listed}.",
        "带编号的字母表示影响因素（按其滞后期）的同类量：{listed}。",
    ),
    "symbol_time": (
        "The time t is continuous, and equals k at the k-th point.",
        "t 为连续时间，在第 k 个点处等于 k。",
    ),
    "symbol_steps": (
        "x̂(n+h) is the forecast h steps after the last point n.",
        "x̂(n+h) 为最后一期 n 之后第 h 步的预测值。",
    ),
    "symbol_position": (
        "x̂ is the model's value, and k the position, which is 1 at {times}.",
        "其中 x̂ 为模型值，k 为序号（{times} 为 1）。",
    ),
    "uneven_symbols": (
        "x is the series, t the time since its first point, Δ the gap before a point, X the accumulation and z the background value.",
        "其中 x 为建模序列，t 为距首个观测点的时间，Δ 为与前一点的时间间隔，X 为累加生成序列，z 为背景值。",
    ),
    "system_symbols": (
        "The series are {listed}. X is the accumulation, z the background value, k the position and j the number of a series.",
        "各序列为：{listed}。X 为累加生成序列，z 为背景值，k 为序号，j 为序列编号。",
    ),
    "grey_number_symbols": (
        "L and U are the lower and the upper bound, r the kernel, g the greyness and w the modelled width; a hat marks a model's value. The first factor (θ) is the centroid of the possibility function. The second (s) is that function's deviation relative to a flat one's, over the length of the domain if one is used. A driver's kernel and greyness come from its own bounds in the same way; the stable model takes the logarithms of whichever variables were positive throughout.",
        "其中 L 与 U 为区间的下界与上界，r 为核，g 为灰度，w 为区间宽度的模型值；带估计号的字母表示模型值。第一个系数（θ）为可能度函数的重心；第二个系数（s）为该函数的标准差与均匀情形之比，若使用论域则再除以论域长度。影响因素的核与灰度由其自身的上下界按同样方法得到；稳定化模型对始终为正的变量先取对数。",
    ),
}

_NOTES = {
    "least_squares_note": (
        "The coefficients are the least-squares estimates from the grey equation, which the data satisfy only up to a residual. A hat marks the model's value, and an accumulation is 0 before the first point.",
        "参数由灰色方程经最小二乘法估计，实际数据满足该方程时带有残差。带估计号的字母表示模型值；累加序列在第一期之前取 0。",
    ),
    "straight_drivers": (
        "Between two points, a driver's accumulation is taken to move in a line.",
        "相邻两点之间，影响因素的累加序列按线性变化处理。",
    ),
    "curve_ends": (
        "The response ends where its bracket changes sign, and the last value is repeated from there on.",
        "括号内的量变号之后时间响应式无解，此后各期沿用最后一个值。",
    ),
    "stable_note": (
        "The coefficients average three forms of GM(1,N) by their Bayesian evidence. A fitted value follows from the actual value before it, and a forecast from the value or forecast before it.",
        "参数由三种形式的 GM(1,N) 按贝叶斯证据加权平均得到。拟合值由上一期的实际值代入方程得到，预测值由最后一期的实际值起逐期递推。",
    ),
    "logged_drivers": (
        "Under a logarithm, a driver counts as at least a tenth of its lowest value in the sample.",
        "取对数时，影响因素的取值以其样本期最小值的十分之一为下限。",
    ),
    "window_note": (
        "These are the coefficients of the last {n} points, which give the next forecast. Each forecast then replaces the oldest point, and the model is fitted again. After the first window, each fitted value is likewise the forecast from the {n} points before it.",
        "以上参数由最近 {n} 期估计，给出下一期的预测值；此后每得到一个预测值，即用它替换最旧的一期并重新建模。第一个窗口之后的各期拟合值，同样是由其前 {n} 期得到的预测值。",
    ),
    "uneven_note": (
        "The coefficients are the least-squares estimates from the grey equation. A hat marks the model's value. Each time that is forecast counts as the next point.",
        "参数由灰色方程经最小二乘法估计。带估计号的字母表示模型值；各预测时点依次视为序列的下一个点。",
    ),
    "time_unit": (
        "Time is in the unit in which {first} to {second} is {gap}.",
        "时间单位：从 {first} 到 {second} 记为 {gap}。",
    ),
    "even_steps": (
        "The readings were interpolated to even steps of {step:.6g}, which h counts. A time between two steps is interpolated between their forecasts.",
        "观测值先插值为步长 {step:.6g} 的等间距序列，h 按该步长计数；两步之间的时点由两侧的预测值插值得到。",
    ),
    "system_note": (
        "The table holds the least-squares coefficients of equation {number}. The response is the exact solution of the whitened system from one time to the next, with t = k at the k-th point. A hat marks the model's value.",
        "表中为第 {number} 个方程的最小二乘估计。时间响应式是白化方程组在相邻两期之间的精确解（在第 k 个点处 t = k）；带估计号的字母表示模型值。",
    ),
    "one_step_fits": (
        "Each fitted value is the forecast from the points before it, or the last of those if they are fewer than three.",
        "各期拟合值是由其之前的数据得到的一步预测值；此前不足三期时，取上一期的值。",
    ),
    "brown_note": (
        "x is the series, and a, b and c are the level, slope and curvature after each point, as far as the degree goes. Smoothing starts from the first value. The fitted value x̂ is the forecast from the point before.",
        "其中 x 为建模序列，a、b、c 依次为各期的水平、斜率与曲率（视平滑次数而定），初始平滑值取第一期的值。拟合值 x̂ 是上一期给出的一步预测值。",
    ),
    "significant": (
        "On 1 and {freedom} degrees of freedom, the trend is significant at the 5% level.",
        "F 检验的自由度为 1 和 {freedom}，趋势在 5% 水平上显著。",
    ),
    "not_significant": (
        "On 1 and {freedom} degrees of freedom, the trend is not significant at the 5% level.",
        "F 检验的自由度为 1 和 {freedom}，趋势在 5% 水平上不显著。",
    ),
    "logged_regression": (
        "The statistics are those of the regression on logarithms.",
        "各统计量来自对数值的回归。",
    ),
    "independent_errors": (
        "The test assumes independent errors, which a time series seldom has.",
        "该检验假定误差相互独立，而时间序列往往不满足这一假定。",
    ),
    "buffered_note": (
        "y holds the n observations, and k counts them. The operator is applied as many times as its order, by default once. The model is fitted to the result x.",
        "其中 y 为 n 个观测值，k 为其序号。算子按其阶数重复作用（默认一次），模型以所得的序列 x 建模。",
    ),
}

_LEVEL_RATIOS = {
    "level_ratios": ("Level ratios and their deviations", "级比检验与级比偏差"),
    "level_ratio": ("Level ratio", "级比"),
    "shifted_ratio": ("Level ratio after the shift", "平移后的级比"),
    "ratio_deviation": ("Level-ratio deviation", "级比偏差"),
    "ratio_rule": (
        "λ is the level ratio and ρ its deviation from the model's. Admissible ratios lie in [{lower:.4f}, {upper:.4f}].",
        "其中 λ 为级比，ρ 为级比偏差。级比的可容覆盖为 [{lower:.4f}, {upper:.4f}]。",
    ),
    "ratios_pass": ("The series passes the test.", "序列通过级比检验。"),
    "ratios_fail": (
        "The series fails the test; a shift of over {shift:.6g} would make it pass.",
        "序列未通过级比检验；平移量大于 {shift:.6g} 时可以通过。",
    ),
    "passes_after_shift": (
        "After the shift of {shift:.6g}, it passes.",
        "平移 {shift:.6g} 之后，序列通过级比检验。",
    ),
    "fails_after_shift": (
        "After the shift of {shift:.6g}, it fails.",
        "平移 {shift:.6g} 之后，序列未通过级比检验。",
    ),
    "deviation_high": (
        "The largest deviation is {largest:.4f}, below the 0.1 of the high standard.",
        "级比偏差的最大绝对值为 {largest:.4f}，小于 0.1，达到较高要求。",
    ),
    "deviation_ordinary": (
        "The largest deviation is {largest:.4f}, below the 0.2 of the ordinary standard.",
        "级比偏差的最大绝对值为 {largest:.4f}，小于 0.2，达到一般要求。",
    ),
    "deviation_failed": (
        "The largest deviation is {largest:.4f}, which misses the 0.2 of the ordinary standard.",
        "级比偏差的最大绝对值为 {largest:.4f}，不小于 0.2，未达到一般要求。",
    ),
}

PHRASES = _HEADINGS | _LABELS | _SYMBOLS | _NOTES | _LEVEL_RATIOS
