"""The working of each distinct PCA among the models that were compared."""

from dataclasses import replace

import numpy as np
import pandas as pd

from skgrey._typing import Array
from skgrey.reports._section import Section
from skgrey.reports.sections._wording import Wording
from skgrey.reports.sections.regression._cut import (
    MAX_PRINTED_FACTORS,
    cut_section,
    numbered,
    worded_index,
)
from skgrey.reports.writers.cells import label_text
from skgrey.results import Components, Formula, RegressorComparison

_FORMS = {"log": "ln(x)", "log1p": "ln(1 + x)"}


def component_sections(words: Wording, result: RegressorComparison) -> list[Section]:
    cases = worded_index(words, result.cases.factors.index)
    distinct = _distinct(result)
    sections = []
    for number, (pca, users) in enumerate(distinct, 1):
        models = words.listed(users)
        for section in _sections(words, pca, models, cases, number):
            if len(distinct) > 1:
                title = words.say("of_models", title=section.title, models=models)
                section = replace(section, title=title)
            sections.append(section)
    return sections


def _distinct(result: RegressorComparison) -> list[tuple[Components, list[str]]]:
    """Return each PCA once, with the names of the models that use it."""
    distinct: list[tuple[Components, list[str]]] = []
    for model in result.models:
        for pca in model.components:
            users = next((names for own, names in distinct if _same(own, pca)), None)
            if users is None:
                distinct.append((pca, [label_text(model.name)]))
            else:
                users.append(label_text(model.name))
    return distinct


def _same(one: Components, other: Components) -> bool:
    """Tell whether they agree, but for the rounding of different solvers."""
    if one.inputs != other.inputs or one.loadings.shape != other.loadings.shape:
        return False
    gap = np.abs(one.scores - other.scores).max()
    return gap <= 1e-9 * np.abs(one.scores).max()


def _sections(
    words: Wording, pca: Components, models: str, cases: pd.Index, number: int
) -> list[Section]:
    def section(
        key: str, table: pd.DataFrame, text: list[str], data: pd.DataFrame | None = None
    ) -> Section:
        title = words.say(f"pca_{key}")
        own_key = numbered(key, number)
        return cut_section(
            words, own_key, title, table, text, data, MAX_PRINTED_FACTORS
        )

    kept = _symbols("Z", len(pca.loadings))
    symbols = _symbols("S", len(pca.inputs))
    names = pd.Index([own.name for own in pca.inputs], tupleize_cols=False)
    variance = _variance(pca)
    standardising = pd.DataFrame(pca.inputs, symbols)
    loadings = pd.DataFrame(
        pca.loadings.T, names.rename(words.say("case_factor")), kept
    )
    scores = pd.DataFrame(pca.scores, cases, kept)
    sections = [
        section(
            "components",
            _worded_variance(words, variance),
            _about_variance(words, pca, variance, models),
            variance,
        ),
        section("loadings", loadings, [words.say("pca_loadings_note")]),
        section(
            "standardising",
            _worded_inputs(words, standardising),
            [words.say("pca_standardising_note")],
            standardising,
        ),
    ]
    is_derived = (standardising["form"] == "derived").to_numpy()
    if is_derived.any():
        derived = pd.DataFrame(pca.given[:, is_derived], cases, symbols[is_derived])
        sections.append(section("derived_inputs", derived.rename(columns=_raw), []))
    formulas = _formulas(words, pca, numbered("formulas", number))
    return [*sections, formulas, section("component_scores", scores, [])]


def _symbols(letter: str, n: int) -> pd.Index:
    return pd.Index([f"{letter}{number + 1}" for number in range(n)])


def _raw(symbol: str) -> str:
    """Name the output of earlier steps from which an S is made."""
    return symbol.replace("S", "u")


def _variance(pca: Components) -> pd.DataFrame:
    total = pca.eigenvalues.sum()
    shares = 100 * pca.eigenvalues / (total or np.nan)
    columns = {
        "eigenvalue": pca.eigenvalues,
        "contribution": shares,
        "cumulative": shares.cumsum(),
    }
    return pd.DataFrame(columns, _symbols("Z", len(shares)))


def _worded_variance(words: Wording, variance: pd.DataFrame) -> pd.DataFrame:
    headed = variance.rename(columns=lambda key: words.say(f"pca_{key}"))
    return headed.rename_axis(words.say("pca_component"))


def _about_variance(
    words: Wording, pca: Components, variance: pd.DataFrame, models: str
) -> list[str]:
    n_kept = len(pca.loadings)
    share = variance["cumulative"].iloc[n_kept - 1]
    return [
        words.say("pca_correlation" if pca.of_correlation else "pca_covariance"),
        words.say(
            "pca_kept", models=models, n=n_kept, total=len(variance), share=share
        ),
    ]


def _worded_inputs(words: Wording, inputs: pd.DataFrame) -> pd.DataFrame:
    def value(symbol: str, form: str) -> str:
        return _raw(symbol) if form == "derived" else _FORMS.get(form, "x")

    # Factors differ in size by orders of magnitude, so they cannot share decimals.
    columns = {
        "case_factor": inputs["name"].map(label_text),
        "pca_value": list(map(value, inputs.index, inputs["form"])),
        "pca_centre": inputs["centre"]
        .astype(object)
        .combine(inputs["divisor"], _centre)
        .astype(object),
        "pca_divisor": inputs["divisor"].astype(object),
    }
    table = pd.DataFrame(columns).rename(columns=words.say)
    return table.rename_axis(words.say("pca_symbol"))


def _centre(centre: float, divisor: float) -> float | str:
    """Give a centre more digits if the spread is small beside it."""
    n_more = np.floor(np.log10(abs(centre) / divisor)) - 1 if centre else 0
    return f"{centre:.{6 + n_more:.0f}g}" if 0 < n_more < 10 else centre


def _formulas(words: Wording, pca: Components, key: str) -> Section:
    title = words.say("pca_formulas")
    text = [] if pca.deviations is None else [words.say("pca_whitened")]
    if len(pca.inputs) > MAX_PRINTED_FACTORS:
        too_long = words.say("pca_too_long", n=len(pca.inputs))
        return Section(key, title, text=[too_long, *text])
    equations = [
        Formula(f"Z{number} = {_weighted_sum(weights)}")
        for number, weights in enumerate(pca.coefficients, 1)
    ]
    return Section(key, title, text=text, equations=equations)


def _weighted_sum(weights: Array) -> str:
    terms = (f"{weight:z.6g} S{number}" for number, weight in enumerate(weights, 1))
    return " + ".join(terms).replace("+ -", "- ")
