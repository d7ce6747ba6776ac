"""Comparing regressors on held-out cases."""

_CASES = {
    "regression_report": (
        "Comparison of regressors for {name}",
        "{name} 的回归模型对比报告",
    ),
    "cases_chapter": ("Data", "数据与样本划分"),
    "case_data": (
        "The target and the factors of each case",
        "各样本的目标值与影响因子",
    ),
    "case": ("Case", "样本"),
    "case_factor": ("Factor", "影响因子"),
    "list_semicolon": ("; ", "；"),
    "more_cases": ("{listed} and {n:,} more", "{listed} 及另外 {n:,} 个"),
    "cases_split": (
        "Held out as test cases ({k:,}): {names}. Everything, any scaling or PCA included, was learnt from the other {n:,} cases alone.",
        "测试样本共 {k:,} 个：{names}。模型的各个步骤（包括标准化、主成分分析等预处理）均只用其余 {n:,} 个训练样本确定。",
    ),
    "cases_reordered": (
        "The target came in another order than the factors, and was matched to them by the cases' labels.",
        "目标值与影响因子的样本顺序不同，已按样本标签对齐。",
    ),
    "cases_sorted": (
        "The table is sorted by the target, so the last rows are all extremes and no fair sample. Shuffle the rows, or name the test cases with test=.",
        "数据表按目标值排序，末尾各行均为极端值，不具代表性。请打乱行序，或用参数 test 指定测试样本。",
    ),
    "cases_extreme": (
        "Every test target lies outside the range of the training targets, so the test measures extrapolation.",
        "各测试样本的目标值均在训练样本的取值范围之外，因此检验的是外推能力。",
    ),
    "rows_cut": (
        'Only the first {n:,} of {total:,} rows are printed; tables["{table}"] holds them all.',
        "共 {total:,} 行，此处仅列出前 {n:,} 行；完整表格保存在报告对象中。",
    ),
    "columns_cut": (
        'Only the first {n:,} of {total:,} columns are printed; tables["{table}"] holds them all.',
        "共 {total:,} 列，此处仅列出前 {n:,} 列；完整表格保存在报告对象中。",
    ),
}

_COMPONENTS = {
    "pca_chapter": ("Principal components", "主成分分析"),
    "of_models": ("{title} ({models})", "{title}（{models}）"),
    "pca_components": ("Eigenvalues and contributions", "特征值、贡献率和累积贡献率"),
    "pca_component": ("Component", "主成分"),
    "pca_eigenvalue": ("Eigenvalue", "特征值"),
    "pca_contribution": ("Contribution (%)", "贡献率（%）"),
    "pca_cumulative": ("Cumulative (%)", "累积贡献率（%）"),
    "pca_correlation": (
        "The eigenvalues are those of the inputs' correlation matrix over the training cases.",
        "特征值由训练样本各输入的相关系数矩阵求得。",
    ),
    "pca_covariance": (
        "The eigenvalues are those of the covariance matrix of the inputs S over the n training cases, with the divisor n - 1. The inputs do not have unit variance, so those that vary more count for more.",
        "特征值由 n 个训练样本各输入 S 的协方差矩阵（分母为 n - 1）求得。各输入未化为单位方差，方差大者所占分量更大。",
    ),
    "pca_kept": (
        "Components kept by {models}: the first {n:,} of {total:,}, with {share:.2f}% of the variance.",
        "{models} 保留 {total:,} 个主成分中的前 {n:,} 个，累积贡献率为 {share:.2f}%。",
    ),
    "pca_loadings": ("Loadings of the components that were kept", "所保留主成分的载荷"),
    "pca_loadings_note": (
        "Each column is a unit eigenvector, whose sign is arbitrary. Times the root of its eigenvalue, it gives the component matrix of statistical packages.",
        "各列为单位特征向量，其正负号可整体取反；乘以相应特征值的平方根，即得统计软件中的成分矩阵。",
    ),
    "pca_standardising": ("The inputs of the components", "主成分的输入变量及其标准化"),
    "pca_symbol": ("Symbol", "符号"),
    "pca_value": ("Value v", "取值 v"),
    "pca_centre": ("Centre c", "中心 c"),
    "pca_divisor": ("Divisor d", "除数 d"),
    "pca_standardising_note": (
        "Each input is S = (v - c) / d, where c is the training mean of v, and x is the factor as it stands in the data.",
        "各输入变量 S = (v - c) / d，其中 c 为 v 在训练样本上的均值，x 为影响因子的原始值。",
    ),
    "pca_derived_inputs": (
        "The values u, as the steps before the PCA give them",
        "主成分分析之前各步骤输出的数值 u",
    ),
    "pca_formulas": ("Formulas of the components", "主成分表达式"),
    "pca_whitened": (
        "The components are whitened: a coefficient is the loading over the sample standard deviation (divisor n - 1) that the component would otherwise have on the training cases.",
        "主成分经过白化：各系数等于载荷除以该主成分白化前在训练样本上的标准差（分母为 n - 1）。",
    ),
    "pca_too_long": (
        "With {n:,} inputs the formulas are too long to print. A component is the sum of the inputs S times their coefficients, which are the loadings unless it is whitened.",
        "输入变量多达 {n:,} 个，表达式从略。主成分为各输入 S 与其系数的乘积之和；未经白化时，系数即载荷。",
    ),
    "pca_component_scores": (
        "Component scores, before any later scaling",
        "主成分得分（未经后续归一化）",
    ),
}

_SETTINGS = {
    "regressors_chapter": ("Models", "模型建立"),
    "regressor_model": ("Model", "模型"),
    "regressor_step": ("Step", "步骤"),
    "regressor_parameter": ("Parameter", "参数"),
    "regressor_value": ("Value", "取值"),
    "regressor_input": ("Input", "输入变量"),
    "regressor_importance": ("Importance", "重要性"),
    "regressor_settings": ("Steps and parameters of each model", "各模型的步骤与参数"),
    "regressor_settings_note": (
        "Parameters that are not listed have their defaults.",
        "未列出的参数均取默认值。",
    ),
    "regressor_searches": ("Parameters chosen by search", "参数寻优结果"),
    "regressor_searches_note": (
        "The search saw only the training cases.",
        "参数寻优只使用训练样本。",
    ),
    "regressor_importances": ("Importance of the inputs", "各输入变量的重要性"),
    "regressor_importances_note": (
        "Each model measures importance in its own way, on the inputs of its last step. Correlated inputs share it unpredictably, and it shows no cause.",
        "重要性针对各模型最后一步的输入，算法因模型而异。相关的输入之间如何分摊并不确定，重要性也不代表因果关系。",
    ),
    "regressor_convergence": ("Convergence of {name}", "{name} 的收敛曲线"),
    "elm_settings": ("Settings of the networks and swarms", "网络与粒子群参数设置"),
    "elm_inputs": ("Inputs", "输入层节点数"),
    "elm_hidden": ("Hidden units", "隐含层节点数"),
    "elm_activation": ("Activation", "激活函数"),
    "elm_penalty": ("Ridge penalty", "岭回归惩罚系数"),
    "elm_penalty_note": (
        "A penalty of 0 is the pseudo-inverse. Unless alpha was given, penalties are averaged, and the most likely one is shown.",
        "惩罚系数为 0 即用广义逆求解。未给定 alpha 时，模型对多个惩罚系数加权平均，表中为其中最可能的一个。",
    ),
    "swarm_count": ("Swarms", "种群个数"),
    "swarm_particles": ("Particles in a swarm", "种群规模"),
    "swarm_iterations": ("Iterations", "迭代次数"),
    "swarm_fitness": ("Fitness", "适应度"),
    "evidence_fitness": ("marginal likelihood", "边际似然"),
    "training_fitness": ("training error", "训练误差"),
    "swarm_first_inertia": ("First inertia weight", "惯性权重最大值"),
    "swarm_last_inertia": ("Last inertia weight", "惯性权重最小值"),
    "swarm_attraction": ("Learning factors c1 = c2", "学习因子 c1 = c2"),
    "swarm_speed": ("Top speed, for weights", "最大速度（权重）"),
    "swarm_relevance_speed": ("Top speed, for relevance", "最大速度（输入相关度）"),
    "swarm_outliers": ("Wild cases set aside", "剔除的异常样本数"),
    "swarm_relevance_note": (
        "By marginal likelihood, one set of swarms searches the inputs' relevance and another the weights. The counts are for each set, and the hidden units for each swarm; further units see one input each.",
        "以边际似然为适应度时，两组种群分别搜索输入相关度和权重。表中种群个数为每组的个数，隐含层节点数为每个种群的节点数；此外还有只连接单个输入的节点。",
    ),
}

_RESULTS = {
    "predictions_chapter": ("Results", "预测结果与分析"),
    "test_cases": ("Test cases", "测试样本"),
    "training_cases_table": ("Fit to the training cases", "训练样本的拟合结果"),
    "test_cases_table": ("Predictions for the test cases", "测试样本的预测结果"),
    "case_predicted": ("Predicted", "预测值"),
    "case_error": ("Error (%)", "相对误差（%）"),
    "case_lower": ("Lower", "下限"),
    "case_upper": ("Upper", "上限"),
    "case_intervals": (
        "{share:g}% prediction intervals for the test cases",
        "测试样本的 {share:g}% 预测区间",
    ),
    "cases_inside": (
        "The intervals of {name} hold {k:,} of {n:,} actual values.",
        "{n:,} 个实际值中有 {k:,} 个落在 {name} 的区间内。",
    ),
    "cases_normal_interval": (
        "Those of {name} assume a normal error with the model's own standard deviation, which includes noise only if the model does.",
        "{name} 的区间按正态分布及模型自身给出的标准差计算，是否包含观测噪声取决于模型设定。",
    ),
    "regressor_scores": (
        "Errors on the training and test cases",
        "各模型的训练误差与测试误差",
    ),
    "fit_part": ("Training", "训练"),
    "test_part": ("Test", "测试"),
    "case_mape": ("MAPE (%)", "平均相对误差（%）"),
    "case_rmse": ("RMSE", "均方根误差"),
    "case_mae": ("MAE", "平均绝对误差"),
    "case_r2": ("R²", "决定系数"),
    "case_measures": (
        "A case's error in percent is 100 |predicted - actual| / |actual|, and MAPE is its mean. RMSE and MAE are the root mean squared and mean absolute errors. R² is 1 less the squared errors' sum over that of the same cases' squared deviations from their own mean.",
        "相对误差 = |预测值 - 实际值| / |实际值| × 100%。决定系数 = 1 - 残差平方和 / 同组样本实际值的离差平方和。",
    ),
    "training_mean": ("Training mean", "训练均值"),
    "the_training_mean": ("the training mean", "训练均值"),
    "training_mean_note": (
        "The baseline predicts the training mean, {mean:.6g}, for every case.",
        "基准方法对所有样本一律以训练均值 {mean:.6g} 作为预测值。",
    ),
    "zero_cases": (
        "Cases whose target is zero ({n:,}) are left out of all percentages.",
        "目标值为 0 的 {n:,} 个样本不计入各项相对误差。",
    ),
    "split_scores": ("Test errors over {n:,} splits", "重复划分（{n:,} 次）的测试误差"),
    "split_mean": ("Mean", "均值"),
    "split_median": ("Median", "中位数"),
    "split_note": (
        "All cases were split by {splitter}, and every model was fitted afresh to each training part. The mean of the RMSE is the root of the mean squared error over the splits.",
        "全部样本按 {splitter} 划分，每次划分后各模型均重新训练。均方根误差的均值为各次均方误差之均值的平方根。",
    ),
    "cases_figure": ("Actual and predicted values by case", "各样本的实际值与预测值"),
    "agreement_figure": ("Predicted against actual values", "预测值与实际值的对比"),
    "agreement_note": (
        "Black marks are test cases, and grey outlines training cases. On the diagonal, prediction and actual value are equal.",
        "黑色标记为测试样本，灰色空心标记为训练样本；对角线上预测值等于实际值。",
    ),
    "cases_drawn": (
        "At most the first {n:,} training cases and the first {n:,} test cases are drawn.",
        "图中训练样本和测试样本各至多绘出前 {n:,} 个。",
    ),
}

_VERDICT = {
    "mape_in_words": ("mean relative error", "平均相对误差"),
    "mae_in_words": ("mean absolute error", "平均绝对误差"),
    "beat_the_mean": (
        "On the test cases the training mean has a {measure} of {error}. It was beaten by {names}.",
        "在测试样本上，训练均值的{measure}为 {error}，{names} 优于该基准。",
    ),
    "lost_to_the_mean": (
        "The training mean's {measure} on the test cases, {error}, was not beaten by {names}.",
        "{names} 在测试样本上未能优于训练均值（{measure} {error}）。",
    ),
    "regressor_best": (
        "Of the models, {best} has the lowest {measure} on the test cases, {error}; {rival} is next, with {other}.",
        "各模型中 {best} 在测试样本上的{measure}最小，为 {error}；其次是 {rival}，为 {other}。",
    ),
    "regressor_alone": (
        "The {measure} of {best} on the test cases is {error}.",
        "{best} 在测试样本上的{measure}为 {error}。",
    ),
    "cases_level": (
        "{best} and {rival} miss each test case by the same amount.",
        "{best} 与 {rival} 在每个测试样本上的误差都相同。",
    ),
    "cases_won": (
        "{best} is closer than {rival} in {won:,} of {n:,} test cases, and further off in {lost:,}.",
        "在 {n:,} 个测试样本中，{best} 有 {won:,} 个比 {rival} 更接近实际值，有 {lost:,} 个偏差更大。",
    ),
    "too_few_cases": (
        "So few test cases ({n}) prove little: it takes {needed} before even winning them all is significant at the 5% level.",
        "测试样本仅 {n} 个，说服力有限：至少要有 {needed} 个，全部占优才能在 5% 的水平上显著。",
    ),
    "winner_is_flattered": (
        "Choosing the winner by the test cases flatters it: expect a larger error on new cases.",
        "依据测试样本挑选最优模型会高估其精度，用于新样本时误差往往更大。",
    ),
    "training_is_not_skill": (
        "The fit to the training cases is not skill: a flexible model can pass through all of them and still predict badly.",
        "训练样本上的拟合精度不代表预测能力：灵活的模型可以完全拟合训练样本，预测却很差。",
    ),
    "split_advice": (
        "Other test cases may rank the models differently; pass cv= to repeat the split.",
        "换一组测试样本，模型的排序可能不同；可用参数 cv 进行多次划分。",
    ),
    "split_verdict": (
        "Over the {n:,} repeated splits, {name} has the lowest {measure} on average, {error}, and is the best in {k:,} of them. The splits share cases, so they are not independent tests.",
        "在 {n:,} 次重复划分中，{name} 的{measure}均值最小，为 {error}，并在其中 {k:,} 次最优。各次划分共用样本，并非相互独立的检验。",
    ),
}

PHRASES = _CASES | _COMPONENTS | _SETTINGS | _RESULTS | _VERDICT
