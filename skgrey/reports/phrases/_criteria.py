"""Ranking and clustering rows on several criteria."""

_HEADINGS = {
    "criteria_report": (
        "{model}: report on a table of {n:,} by {m:,}",
        "{model}：{n:,} 个评价对象、{m:,} 个指标的评价报告",
    ),
    "ranking": ("Grades and ranks", "关联度与排序"),
    "ranking_figure": ("Relational grades", "各评价对象的关联度"),
    "classes_figure": ("Clustering coefficients", "各评价对象的聚类系数"),
    "criteria": ("Criteria and their weights", "评价指标及其权重"),
    "criteria_data": ("Data", "原始数据"),
    "normalised": ("Normalised values", "规范化数据"),
    "relational_coefficients": ("Relational coefficients", "关联系数"),
    "clustering": ("Clustering coefficients and classes", "聚类系数与聚类结果"),
    "class_sizes": ("Rows in each class", "各灰类的对象数"),
    "possibility_functions": ("Possibility functions", "可能度函数（白化权函数）"),
    "alternative": ("Row", "评价对象"),
    "criterion": ("Criterion", "指标"),
    "criterion_kind": ("Kind", "类型"),
    "benefit_kind": ("benefit", "效益型"),
    "cost_kind": ("cost", "成本型"),
    "target_kind": ("target", "适中型"),
    "ideal_value": ("Ideal", "理想值"),
    "ideal_from": ("Ideal from", "理想值下限"),
    "ideal_to": ("Ideal to", "理想值上限"),
    "worst_value": ("Worst", "最劣值"),
    "entropy": ("Entropy", "信息熵"),
    "relational_grade": ("Grade", "关联度"),
    "rank": ("Rank", "排名"),
    "grey_class": ("Class", "灰类"),
    "numbered_class": ("Class {k}", "灰类 {k}"),
    "class_size": ("Rows", "对象数"),
    "class_centre": ("Centre", "中心点"),
    "clustering_coefficient": ("Clustering coefficient", "聚类系数"),
    "rows_shown": (
        "{label} ({n:,} of {total:,} rows)",
        "{label}（{total:,} 个对象中的 {n:,} 个）",
    ),
}

_WEIGHTS = {
    "equal_weights": ("The weights are equal.", "各指标等权。"),
    "given_weights": (
        "The weights were given, and are scaled to sum to one.",
        "权重为给定值，已归一化。",
    ),
    "entropy_weights": (
        "With p the shares of a criterion's normalised values in their sum over the n rows, its entropy is -sum(p ln p) / ln n, where 0 ln 0 = 0. The weights are 1 - entropy, scaled to sum to one.",
        "熵权法：p 为各规范化值占该指标 n 个对象之和的比重，信息熵为 -sum(p ln p) / ln n，其中 0 ln 0 = 0。权重为（1 - 信息熵）归一化后的值。",
    ),
    "variable_weights": (
        "The weights are variable: within a class, each criterion's centre as a share of the sum of the centres. They depend on the criteria's units.",
        "采用变权：在每个灰类中，权重为该指标中心点占各指标中心点之和的比重，因而与指标的量纲有关。",
    ),
    "entropy_margin": (
        "For the entropy, each normalised value v is first replaced by {margin:g} + {slope:g} v.",
        "计算信息熵前，先将规范化值 v 替换为 {margin:g} + {slope:g} v。",
    ),
    "entropy_by_range": (
        "For the entropy, each criterion is normalised linearly from 0 at its worst value to 1 at its best.",
        "计算信息熵前，各指标按极差法规范化：最劣值为 0，最优值为 1。",
    ),
    "flat_criteria": (
        "All rows are equally good on these criteria, which get no weight: {names}.",
        "各对象在以下指标上无优劣之分，其权重为 0：{names}。",
    ),
    "label_columns": (
        "These columns label the rows and are not scored: {names}.",
        "以下各列仅用于标识对象，不参与评价：{names}。",
    ),
}

_RANKING = {
    "by_minmax": (
        "A value is normalised to 1 - (its distance from the ideal) / (the worst value's distance).",
        "规范化值 = 1 -（该值与理想值的距离）/（最劣值与理想值的距离）。",
    ),
    "by_ratio": (
        "A benefit is normalised to value / ideal, a cost to ideal / value, and a target to 1 - (its distance from the ideal) / (the worst value's distance).",
        "效益型指标取 数值 / 理想值，成本型指标取 理想值 / 数值，适中型指标取 1 -（该值与理想值的距离）/（最劣值与理想值的距离）。",
    ),
    "by_none": (
        "The values are taken as already normalised.",
        "数据视为已规范化，未作变换。",
    ),
    "flat_is_ideal": (
        "A criterion on which all rows are equally good is set to 1.",
        "无优劣之分的指标一律取 1。",
    ),
    "gap_from_one": (
        "The gap d is 1 less the normalised value.",
        "差值 d = 1 - 规范化值。",
    ),
    "gap_from_ideal": (
        "The gap d is the ideal less the value.",
        "差值 d = 理想值 - 数值。",
    ),
    "coefficient_rule": (
        "Over the criteria that have weight, min d = {smallest:.6g} and max d = {largest:.6g}. A coefficient is (min d + rho max d) / (d + rho max d), at most 1, with rho = {rho:g}.",
        "在权重非零的指标中，min d = {smallest:.6g}，max d = {largest:.6g}。关联系数 = (min d + ρ max d) / (d + ρ max d)，最大为 1，分辨系数 ρ = {rho:g}。",
    ),
    "grade_rule": (
        "A grade is the sum of a row's coefficients times the weights. Equal grades share a rank. Grades compare these rows only: adding or removing one can reorder the others.",
        "关联度为各关联系数与权重的乘积之和，关联度相同者名次并列。关联度只在这些对象之间可比：增删对象可能改变其余对象的次序。",
    ),
}

_CLUSTERING = {
    "membership_rule": (
        "A row's coefficient for a class is the sum, over the criteria, of the weight times the possibility of its value. The classes run from the worst to the best.",
        "聚类系数为各指标的权重与其可能度函数值的乘积之和。灰类按由劣到优的顺序排列。",
    ),
    "largest_rule": (
        "A row joins the class with its largest coefficient.",
        "对象归入聚类系数最大的灰类。",
    ),
    "median_rule": (
        "A row joins the first class at which its running sum of coefficients reaches half of their total.",
        "对象归入累计聚类系数首次达到其总和一半的灰类。",
    ),
    "tied_rows": (
        "These rows tie between classes, and join the lowest of them: {names}.",
        "以下对象的最大聚类系数并列，归入其中最低的灰类：{names}。",
    ),
    "outside_rows": (
        "No function reaches these rows, so they have no class: {names}.",
        "以下对象的聚类系数均为 0，不属于任何灰类：{names}。",
    ),
    "corner_rule": (
        "A function rises linearly from 0 at a to 1 at b, and falls from 1 at c to 0 at d. On a blank side it stays at 1.",
        "函数从 a 处的 0 线性升至 b 处的 1，再从 c 处的 1 线性降至 d 处的 0；留空的一侧恒为 1。",
    ),
    "centres_from_data": (
        "The centres come from the data: of K classes, the k-th smallest centre lies the share |2k / (K + 1) - 1| of the way from the mean to the minimum (in the lower half) or to the maximum. The classes therefore compare these rows only.",
        "中心点由数据确定：K 个灰类中，从小到大第 k 个中心点位于均值到最小值（较小的一半）或最大值的 |2k / (K + 1) - 1| 处。因此灰类只表示这些对象之间的相对优劣。",
    ),
}

PHRASES = _HEADINGS | _WEIGHTS | _RANKING | _CLUSTERING
