"""A regressor's settings, as a reader would need them to repeat the study."""

from inspect import signature
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor

from skgrey.evaluation.regressors._parts import Parts
from skgrey.kernels.networks import relevance, swarm
from skgrey.regression import ELMRegressor, PSOELMRegressor
from skgrey.results import Step

#: A longer list, such as a fine grid, is shown by its ends.
_MAX_ITEMS = 12


def steps_of(parts: Parts) -> list[Step]:
    steps = []
    for part in parts.everything:
        parameters = _changed(part)
        # The model inside a wrapper is listed as further steps.
        if part in parts.searches:
            parameters.pop("estimator", None)
        elif isinstance(part, TransformedTargetRegressor):
            parameters.pop("regressor", None)
        steps.append(Step(type(part).__name__, parameters))
    return steps


def chosen_by_search(parts: Parts) -> dict[str, str]:
    """Return the best parameters, those of models such as RidgeCV included."""
    chosen: dict[str, object] = {}
    for search in parts.searches:
        chosen |= getattr(search, "best_params_", {})
    if type(parts.regressor).__name__.endswith("CV"):
        for name in ("alpha", "l1_ratio"):
            if hasattr(parts.regressor, f"{name}_"):
                chosen[name] = getattr(parts.regressor, f"{name}_")
    return {name: as_text(value) for name, value in chosen.items()}


def network_of(regressor: object) -> dict[str, object]:
    """Return an ELM's settings in force, under the keys of their phrases."""
    if not isinstance(regressor, ELMRegressor):
        return {}
    layer = {
        "elm_inputs": regressor.n_features_in_,
        "elm_hidden": regressor.n_hidden_,
        "elm_activation": regressor.activation,
        "elm_penalty": regressor.alpha_,
    }
    if not isinstance(regressor, PSOELMRegressor):
        return layer
    search = {
        "swarm_count": regressor.n_swarms,
        "swarm_particles": regressor.n_particles,
        "swarm_iterations": regressor.n_iter_,
        "swarm_fitness": f"{regressor.fitness}_fitness",
        "swarm_first_inertia": swarm.FIRST_INERTIA,
        "swarm_last_inertia": swarm.LAST_INERTIA,
        "swarm_attraction": swarm.ATTRACTION,
        "swarm_speed": swarm.MAX_VELOCITY,
    }
    if regressor.fitness == "evidence":
        search["swarm_relevance_speed"] = relevance.MAX_VELOCITY
        search["swarm_outliers"] = len(regressor.outliers_)
    return layer | search


def as_text(value: Any) -> str:
    """Write a parameter as in a program, without memory addresses."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        pairs = (f"{key!r}: {as_text(own)}" for key, own in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        items = list(map(as_text, value))
        if len(items) > _MAX_ITEMS:
            items[3:-1] = ["..."]
        return ("[{}]" if isinstance(value, list) else "({})").format(", ".join(items))
    if hasattr(value, "__name__"):
        return value.__name__
    if hasattr(value, "get_params"):
        return _call(type(value).__name__, [], _changed(value))
    if hasattr(value, "dist"):  # a SciPy distribution in a random search
        named = {name: as_text(own) for name, own in value.kwds.items()}
        return _call(value.dist.name, list(map(as_text, value.args)), named)
    text = " ".join(repr(value).split())
    return type(value).__name__ if " at 0x" in text else text


def _call(name: str, arguments: list[str], named: dict[str, str]) -> str:
    pairs = (f"{key}={text}" for key, text in named.items())
    return f"{name}({', '.join([*arguments, *pairs])})"


def _changed(estimator: Any) -> dict[str, str]:
    """Return the parameters that are not the defaults."""
    declared = signature(type(estimator).__init__).parameters
    defaults = {name: as_text(own.default) for name, own in declared.items()}
    given = estimator.get_params(deep=False)
    texts = {name: as_text(value) for name, value in given.items()}
    return {
        name: text for name, text in texts.items() if text != defaults.get(name, "None")
    }
