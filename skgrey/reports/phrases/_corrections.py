"""Markov chains, models of residuals, and combinations."""

_HEADINGS = {
    "markov_figure": ("Deviations and their Markov states", "相对偏差与马尔可夫状态"),
    "markov_forecast": ("Markov correction of the forecast", "预测值的马尔可夫修正"),
    "departures": ("Transitions seen", "观测到的转移次数"),
    "base_forecast": ("Base forecast", "基础模型预测值"),
    "correction_percent": ("Correction (%)", "修正量（%）"),
    "corrected": ("Corrected", "修正后的值"),
    "harmonics": ("Fourier coefficients of the residuals", "残差的傅里叶系数"),
    "harmonic": ("j", "j"),
    "convergence": ("Training of the network", "网络的训练过程"),
}

_SENTENCES = {
    "outer_states": (
        "The lowest and the highest state also take whatever lies at or beyond their outer edges.",
        "恰在最外侧边界上或超出边界的值，归入最低或最高的状态。",
    ),
    "unobserved_rows": (
        "{mark} No transition from this state was observed, so the row is set to equal probabilities and favours no state.",
        "{mark} 样本中未观测到从该状态出发的转移，该行取等概率，不偏向任何状态。",
    ),
    "winning_vote": (
        "Each of the latest times votes with its state's row in the matrix for its distance. The largest total gives the next state, and a tie goes to the smallest correction. Further ahead, each predicted state votes as if it had been observed.",
        "最近各期按其与预测期的距离，取相应步数转移矩阵中所处状态的一行；合计最大者为下一期的状态，并列时取修正量最小者。预测更远的时期时，已预测的状态视同观测到的状态。",
    ),
    "weighted_votes": (
        "Each of the latest times votes with its state's row in the matrix for its distance. The midpoints are then weighted by the totals. Further ahead, those shares vote in their turn.",
        "最近各期按其与预测期的距离，取相应步数转移矩阵中所处状态的一行；再以合计值为权重对各状态的中值加权。预测更远的时期时，以所得的各状态比重继续计算。",
    ),
    "markov_symbols": (
        "B is the base model's value, m the correction as a share and F the corrected value. In the sample, m is the midpoint of each time's own state.",
        "其中 B 为基础模型的值，m 为修正比例，F 为修正后的值。样本期内，m 取各期所处状态的中值。",
    ),
    "residual_note": (
        "The corrected value is the base model's plus the correction. The first point is not corrected.",
        "修正后的值为基础模型的值与修正量之和；第一期不作修正。",
    ),
    "lifted_residuals": (
        "Here x is the residual plus {lift:.8g}, and the correction is x̂ minus the same.",
        "此处 x 为残差加上 {lift:.8g}，修正量为 x̂ 减去同一数值。",
    ),
    "harmonics_note": (
        "e(k) is the correction at the k-th fitted point, from k = 2.",
        "其中 e(k) 为第 k 个拟合点的修正量，k 从 2 起。",
    ),
    "members_from_fits": (
        "The regressor learnt from the members' fitted values.",
        "组合模型以各单项模型的拟合值为输入进行训练。",
    ),
    "members_from_forecasts": (
        "The regressor learnt from the members' forecasts from earlier origins, taken as changes from the latest value or from a pooled member's forecast. What the weights lack of 1 rests on that.",
        "组合模型以各单项模型在较早时点的滚动预测值为输入进行训练，输入取其相对于最近一期实际值（或合并建模的单项预测值）的变动；权重之和不足 1 的部分即落在该值上。",
    ),
    "members_note": (
        "A weight is how far the next forecast moves with that member's. Under a network it holds only near these forecasts.",
        "权重表示下一期组合预测值随该单项预测值变动的幅度；对神经网络组合而言，它仅在这些预测值附近成立。",
    ),
}

PHRASES = _HEADINGS | _SENTENCES
