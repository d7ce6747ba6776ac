"""The sentences beneath the tables."""

PHRASES = {
    "conventions": (
        "The mean relative error leaves out the first point and zero values. C and P use population standard deviations over all points. Grade 1 is best; the limits of grades 1 to 4 are 1, 5, 10 and 20% for the error, 0.35, 0.5, 0.65 and 0.8 for C, and 0.95, 0.8, 0.7 and 0.6 for P.",
        "平均相对误差不含第一期和零值；C 与 P 采用全部数据点的总体标准差。1 级最优；1 至 4 级的界限：平均相对误差为 1%、5%、10%、20%，C 为 0.35、0.5、0.65、0.8，P 为 0.95、0.8、0.7、0.6。",
    ),
    "interval_note": (
        "The bounds are a {share:g}% prediction interval.",
        "上下限为 {share:g}% 预测区间。",
    ),
    "no_forecast": (
        "A blank forecast needs future driver values: pass them as X.",
        "空白的预测值需要影响因素的未来值，请通过 X 传入。",
    ),
    "held_out_note": (
        "Each of the last times, at most {n}, was predicted by a refit on the times before it.",
        "对最近至多 {n} 期，每期仅用其之前的数据重新建模后预测。",
    ),
    "held_out_known_drivers": (
        "Each of the last times, at most {n}, was predicted by a refit on the times before it, with the drivers at that time taken as known. If they must be forecast, errors may be larger.",
        "对最近至多 {n} 期，每期用其之前的数据重新建模后预测，并将该期的影响因素视为已知。若影响因素也需预测，误差可能更大。",
    ),
    "clipped": (
        "Where the formulas give a value beyond the series' bounds, the bound is taken.",
        "公式所得的值超出序列的取值范围时，取边界值。",
    ),
    "swapped": (
        "Where the lower bound's model gives more than the upper's, the two are swapped.",
        "下限的模型值高于上限的模型值时，二者互换。",
    ),
    "variant": (
        "In code, the model is {model}.",
        "该模型在程序中的写法为 {model}。",
    ),
    "more": ("{listed} and {n:,} more", "{listed}等（另有 {n:,} 个）"),
    "panel_warning": (
        "{n:,} of {total:,} series, first {name}: ",
        "{total:,} 个序列中的 {n:,} 个（首个为 {name}）：",
    ),
    "fit_is_not_skill": (
        "The grades describe the fit to known data, not the accuracy of forecasts.",
        "精度等级反映的是对已知数据的拟合，并不代表预测精度。",
    ),
    "known_states": (
        "This fit corrects each time with its own known state, which no forecast can do.",
        "该拟合使用了各期已知的状态进行修正，而实际预测无法做到这一点。",
    ),
    "few_origins": (
        "Only {n} of the values could be held out, so that is weak evidence.",
        "可用于样本外检验的数据仅 {n} 期，证据较弱。",
    ),
    "no_origins": (
        "The sample is too short to hold any value out, so the accuracy is unknown.",
        "样本过短，无法进行样本外检验，预测精度未知。",
    ),
    "ratio_failed": (
        "The series fails the level-ratio test, so an exponential grey curve suits it poorly.",
        "序列未通过级比检验，不太适合用指数型的灰色模型描述。",
    ),
    "far_horizon": (
        "The horizon is over half as long as the sample; rely on the interval, not the point.",
        "预测期超过样本长度的一半，应以预测区间而非点预测为准。",
    ),
    "panel_note": ("{n:,} series, first {name}: ", "{n:,} 个序列（首个为 {name}）："),
    "panel_hint": (
        "Pass series=... for the full working of one series.",
        "传入 series=... 可查看单个序列的完整计算过程。",
    ),
}
