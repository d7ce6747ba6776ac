"""The results section of a study that compares regressors on held-out cases."""

from collections import Counter
from collections.abc import Hashable, Mapping
from typing import Any

from sklearn.base import BaseEstimator, is_classifier
from sklearn.decomposition import PCA
from sklearn.ensemble import StackingRegressor
from sklearn.pipeline import Pipeline
from sktime.forecasting.base import BaseForecaster

from skgrey._checks import Number, check
from skgrey.evaluation.regressors._cases import (
    has_headings,
    last_rows,
    named_rows,
    read_cases,
)
from skgrey.evaluation.regressors._trial import RegressorTrial
from skgrey.reports import Summary, label_text
from skgrey.reports.sections import Wording, regression_sections
from skgrey.results import TRAINING_MEAN, RegressorComparison

#: These label the baseline's row and the column of actual values.
RESERVED = TRAINING_MEAN, "actual"


def compare_regressors(
    regressors: Any,
    X: Any,
    y: Any,
    *,
    test_size: float | None = None,
    test: Any = None,
    cv: Any = None,
    coverage: float = 0.9,
    language: str = "en",
) -> Summary:
    """Fit regressors to the same training cases, and report on the held-out ones.

    The report has the working of each PCA, the settings, the errors by case and
    overall, the figures, and what the test cases can and cannot show. Everything,
    scaling and PCA included, is learnt from the training cases alone.

    Parameters
    ----------
    regressors : dict of name to regressor, list, or one regressor
        Any scikit-learn regressors, pipelines, transformed targets and searches. They
        are cloned, and never changed.
    X : pandas, polars or Arrow table, or array
        A row for each case and a column for each factor.
    y : Series, one-column table, array, or the name of a column of X
        A pandas target is matched to a pandas X by label.
    test_size : int or float, optional
        Hold out this number or share of the last rows; by default a fifth.
    test : list, optional
        Hold out the cases with these index labels instead. Rows without an index are
        numbered from 0.
    cv : int or splitter, optional
        Also score every model over these splits of all cases. A number gives that many
        shuffled folds, the same on each run.
    coverage : float, default=0.9
        Of the prediction intervals, for the models that have them.
    language : {"en", "zh"}, default="en"

    Returns
    -------
    Summary
        ``tables["scores"]`` has a row for each model and one, "mean", for the training
        mean. Its columns are ``fit_mape`` and ``test_mape`` (in percent), and likewise
        for ``rmse``, ``mae`` and ``r2``. Tables and figures show at most 200 rows each,
        and tables at most 30 factors; ``tables`` holds everything.

    Examples
    --------
    >>> from sklearn.linear_model import LinearRegression
    >>> from skgrey import compare_regressors
    >>> from skgrey.datasets import load_traffic_deaths
    >>> states = load_traffic_deaths().xs(1988, level="year")
    >>> report = compare_regressors(LinearRegression(), states, "deaths", test_size=5)
    >>> report.tables["scores"]["test_mape"].round().to_dict()
    {'LinearRegression': 20.0, 'mean': 291.0}
    """
    check("language", language, "en", "zh")
    check("coverage", coverage, Number(1e-6, 1 - 1e-6))
    if test is not None and test_size is not None:
        raise ValueError("Both test and test_size choose the test cases. Pass one.")
    named = _named(regressors)
    cases = read_cases(X, y)
    labels = cases.factors.index
    by_position = test is None
    is_test = (
        last_rows(len(labels), test_size) if by_position else named_rows(labels, test)
    )

    rows = cases.factors if has_headings(X) else cases.factors.to_numpy()
    trial = RegressorTrial(named, cases, rows)
    splits, splitter = ([], "") if cv is None else trial.splits(cv)
    models = [trial.examine(name, is_test, coverage) for name in named]
    result = RegressorComparison(
        cases,
        is_test,
        by_position,
        coverage,
        models,
        trial.scores(models, is_test),
        trial.split_scores(splits) if splits else None,
        splitter,
    )
    words = Wording(language)
    target = "y" if cases.target is None else label_text(cases.target)
    title = words.say("regression_report", name=target)
    return Summary(title, regression_sections(words, result), language)


def _named(regressors: Any) -> dict[Hashable, BaseEstimator]:
    named: dict[Hashable, BaseEstimator] = {}
    for name, regressor in _pairs(regressors):
        if label_text(name) in [*RESERVED, *map(label_text, named)]:
            raise ValueError(
                f"The name {name!r} is taken, by another model or by the report, which "
                f"keeps {list(RESERVED)}. Give each model a name of its own."
            )
        _check_regressor(name, regressor)
        named[label_text(name) if isinstance(name, tuple) else name] = regressor
    if not named:
        raise ValueError("regressors is empty. Pass at least one model.")
    return named


def _pairs(regressors: Any) -> list[tuple[Hashable, Any]]:
    """Name the models that have no name, and number those that would share one."""
    if isinstance(regressors, Mapping):
        return list(regressors.items())
    listed = regressors if isinstance(regressors, list | tuple) else [regressors]
    seen: Counter[str] = Counter()
    pairs = []
    for model in listed:
        if isinstance(model, tuple):
            pairs.append(model)
            continue
        title = _title(model)
        seen[title] += 1
        pairs.append((title if seen[title] == 1 else f"{title} {seen[title]}", model))
    return pairs


def _title(model: Any) -> str:
    """Name a model as papers do, such as PCA-Ridge."""
    if isinstance(model, Pipeline):
        has_pca = any(isinstance(step, PCA) for _, step in model.steps)
        return "PCA-" * has_pca + _title(model[-1])
    is_search = hasattr(model, "refit")
    inner = getattr(model, "estimator" if is_search else "regressor", None)
    return type(model).__name__ if inner is None else _title(inner)


def _check_regressor(name: Hashable, model: Any) -> None:
    if isinstance(model, BaseForecaster):
        raise TypeError(
            f"The model {name!r} is a forecaster. Compare forecasters with "
            "skgrey.compare, or wrap it in ForecasterRegressor."
        )
    if isinstance(model, type):
        raise TypeError(
            f"The model {model.__name__} is a class. Pass {model.__name__}() instead."
        )
    # A stack has no predict until it has made its final estimator.
    is_stack = isinstance(
        model[-1] if isinstance(model, Pipeline) else model, StackingRegressor
    )
    predicts = hasattr(model, "get_params") and (hasattr(model, "predict") or is_stack)
    if not predicts or (isinstance(model, BaseEstimator) and is_classifier(model)):
        raise TypeError(
            f"The model {name!r} is no regressor. Pass a scikit-learn regressor, a "
            "pipeline that ends in one, or a search that refits one."
        )
