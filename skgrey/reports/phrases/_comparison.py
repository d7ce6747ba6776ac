"""The comparison of forecasters on held-out times."""

_HEADINGS = {
    "comparison": ("Comparison of forecasts of {name}", "{name}：预测模型比较"),
    "nameless_comparison": ("Comparison of forecasts", "预测模型比较"),
    "panel_comparison": (
        "Comparison of forecasts of {n:,} series",
        "{n:,} 个序列的预测模型比较",
    ),
    "design_chapter": ("Models and data", "模型与数据"),
    "results_chapter": ("Fit and test", "拟合与检验结果"),
    "forecast_chapter": ("Forecasts", "未来各期的预测"),
    "working_chapter": (
        "Working, without the held-out times",
        "建模过程（不含检验期数据）",
    ),
    "refit_chapter": ("Working, on all of the data", "建模过程（使用全部数据）"),
    "by_example": ("{title}: the example of {name}", "{title}：以 {name} 为例"),
    "models": ("The models compared", "参与比较的模型"),
    "model": ("Model", "模型"),
    "model_title": ("Method and settings", "方法与设定"),
    "values": (
        "Actual values, fits and test forecasts",
        "实际值、拟合值与检验期预测值",
    ),
    "stage": ("Stage", "阶段"),
    "fit_stage": ("Fit", "拟合期"),
    "test_stage": ("Test", "检验期"),
    "compared_value": ("Value", "模型值"),
    "compared_error_percent": ("Error (%)", "误差（%）"),
    "comparison_figure": (
        "Actual values and the models' values (the held-out times are shaded)",
        "实际值与各模型的结果（阴影部分为检验期）",
    ),
    "comparison_figure_ahead": (
        "Actual values and the models' values (the held-out times are shaded, and the forecasts after the refit follow them)",
        "实际值与各模型的结果（阴影部分为检验期，其右侧为重新建模后的预测值）",
    ),
    "errors_figure": (
        "Relative errors (the held-out times are shaded)",
        "各模型的相对误差（阴影部分为检验期）",
    ),
    "scores": ("Errors of the fit and of the test", "拟合误差与检验误差"),
    "scores_by_series": ("Errors for each series", "各序列的拟合误差与检验误差"),
    "short_mape": ("MAPE (%)", "MAPE（%）"),
    "short_rmse": ("RMSE", "RMSE"),
    "short_mae": ("MAE", "MAE"),
    "short_relative": ("Ratio", "误差比"),
    "forecasts": ("Forecasts and prediction intervals", "预测值与预测区间"),
    "one_of_times": ("{first}", "{first}"),
    "one_of_years": ("{first}", "{first} 年"),
    "span_of_times": ("the times {first} to {last}", "{first} 至 {last}"),
    "span_of_years": ("{first} to {last}", "{first}—{last} 年"),
    "by_mape": ("mean relative error", "平均相对误差"),
    "by_mae": ("mean absolute error", "平均绝对误差"),
    "by_naive": ("the naive forecast", "朴素法"),
    "by_either_naive": (
        "the naive forecast, seasonal where the series clearly is",
        "朴素法（季节性明显的序列取季节朴素法）",
    ),
    "by_seasonal_naive": ("the seasonal naive forecast", "季节朴素法"),
}

_SENTENCES = {
    "one_cut": (
        "Each model was fitted to the data for {fit}. It then forecast {test} without seeing any of the values to be forecast.",
        "各模型以 {fit} 的数据建模（拟合期），再一次性预测 {test} 的数值（检验期）；检验期的实际值不参与建模。",
    ),
    "own_cuts": (
        "The last times of each series were held out; they fall in {test}. Each model was fitted to the times before them, and forecast them without seeing any of their values.",
        "各序列的最后几期留作检验期（均在 {test} 之内）。各模型以此前的数据建模，再一次性预测检验期的数值；检验期的实际值不参与建模。",
    ),
    "test_drivers_known": (
        "The drivers at the held-out times were taken as known by {names}. If they must be forecast, the errors may be larger.",
        "{names} 将检验期的影响因素视为已知；若影响因素也需预测，误差可能更大。",
    ),
    "fit_scores_note": (
        "MAPE is the mean relative error, without zero values; RMSE is the root mean squared error and MAE the mean absolute error. Errors of the fit leave out the first fitted point, and any earlier times that only serve lags.",
        "MAPE 为平均相对误差（不含零值），RMSE 为均方根误差，MAE 为平均绝对误差。拟合误差不含第一个拟合点，也不含此前仅用于滞后项的时期。",
    ),
    "scores_note": (
        "The ratio is the test MAE over that of {baseline}, and is below 1 for a model that does better.",
        "误差比为检验期 MAE 与{baseline}的 MAE 之比，小于 1 表示优于{baseline}。",
    ),
    "mean_scores_note": (
        "They are means over the {n:,} series that every model forecast. The ratio is the median of each series' test MAE over that of {baseline}.",
        "表中误差为所有模型均给出预测的 {n:,} 个序列的平均值；误差比为各序列检验期 MAE 与{baseline}的 MAE 之比的中位数。",
    ),
    "worst_grade": (
        "A model's grade is the worst of the three.",
        "模型的精度等级取三项中最差的一项。",
    ),
    "refit_note": (
        "Each model was fitted again to all of the data. The bounds are a {share:g}% prediction interval.",
        "各模型使用全部数据重新建模后给出预测；上下限为 {share:g}% 预测区间。",
    ),
    "borrowed_intervals": (
        "The model gives no intervals, so these come from the series' own variation.",
        "该模型本身不提供预测区间，表中区间根据序列自身的波动得到。",
    ),
    "shown_before": (
        "The steps that it shares with {names} are not repeated.",
        "与 {names} 相同的步骤不再重复列出。",
    ),
    "lowest_error": (
        "Of the models, {best} had the lowest {measure} in the test: {error}, against {baseline_error} for {baseline}.",
        "各模型中，{best} 在检验期的{measure}最小，为 {error}；{baseline}为 {baseline_error}。",
    ),
    "only_error": (
        "In the test, {best} had a {measure} of {error}, against {baseline_error} for {baseline}.",
        "{best} 在检验期的{measure}为 {error}；{baseline}为 {baseline_error}。",
    ),
    "none_won": (
        "By that measure, no model did better than {baseline}, so treat the forecasts with caution.",
        "按这一指标，没有模型优于{baseline}，请谨慎使用预测结果。",
    ),
    "some_lost": (
        "By that measure, {losers} did no better than {baseline}.",
        "按这一指标，{losers} 未能优于{baseline}。",
    ),
    "times_won": (
        "Set against {rival}, {best} was closer at {wins} of the {n} held-out times.",
        "与 {rival} 逐期相比，{best} 在 {n} 个检验期中有 {wins} 期更接近实际值。",
    ),
    "series_won": (
        "Set against {rival}, {best} did better on {wins:,} of the {n:,} series.",
        "与 {rival} 相比，{best} 在 {n:,} 个序列中有 {wins:,} 个误差更小。",
    ),
    "both_series_added": (
        "The two series' errors are added at each time, as shares of their sizes.",
        "其中每期的误差为两个序列的误差按各自规模折算后之和。",
    ),
    "ties_left_out": (
        "They were level in {n:,}, which the test leaves out.",
        "另有 {n:,} 次二者持平，不计入检验。",
    ),
    "decisive": (
        "If the cases are independent, so uneven a count is unlikely to be chance (two-sided sign test, p {p}).",
        "若各次比较相互独立，如此悬殊的结果不大可能出于偶然（双侧符号检验，p {p}）。",
    ),
    "indecisive": (
        "That may be chance, and does not show which of the two is better (two-sided sign test, p {p}).",
        "这一结果可能出于偶然，不足以说明二者孰优（双侧符号检验，p {p}）。",
    ),
    "few_held_out": (
        "So few held-out times ({n}) prove little: it takes {needed} before even winning them all is significant at the 5% level.",
        "检验期仅 {n} 个，说服力有限：至少要有 {needed} 个，全部占优才能在 5% 的水平上显著。",
    ),
    "one_origin": (
        "Errors from a single origin also move together, which weakens the evidence further.",
        "此外，同一起点的各期预测误差相互关联，实际的证据比这更弱。",
    ),
    "shared_shocks": (
        "Series also share the same events, which weakens the evidence further.",
        "此外，各序列往往受到相同事件的影响，实际的证据比这更弱。",
    ),
    "winner_flattered": (
        "If the model is chosen by this test, its error here understates its errors to come.",
        "若据此选定模型，其检验误差会低估今后的预测误差。",
    ),
    "try_backtest": (
        "A test from many origins (backtest) is stronger evidence.",
        "从多个起点进行滚动检验（backtest）可以得到更可靠的结论。",
    ),
    "fits_differ": (
        "Errors of the fit say little about forecasts, and do not compare across kinds of model: a curve has seen every point that it fits, whereas smoothing, the automatic model and the naive forecast predict each from those before it.",
        "拟合误差不能代表预测精度，不同类型的模型之间也不宜直接比较：曲线类模型的拟合用到了全部拟合期数据，而指数平滑、自动灰色模型与朴素法的拟合值是由此前数据得到的一步预测值。",
    ),
    "best_fit_lost": (
        "Here {name} had the best fit, but not the best test.",
        "本例中 {name} 的拟合误差最小，但其检验误差并非最小。",
    ),
    "fit_knows_states": (
        "The fit of {names} corrects each time with its own known Markov state, which no forecast can do.",
        "{names} 的拟合值使用了各期已知的马尔可夫状态进行修正，而实际预测无法做到这一点。",
    ),
}

PHRASES = _HEADINGS | _SENTENCES
