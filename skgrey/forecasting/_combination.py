"""Combining forecasters with a regressor."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

import numpy as np
import pandas as pd

from skgrey._checks import Whole
from skgrey.forecasting._base import BasePanelForecaster
from skgrey.forecasting._classical import BrownForecaster, ExponentialCurveForecaster
from skgrey.forecasting._combination_model import (
    CombinationModel,
    Regressors,
    Rows,
    fit_global,
    fit_local,
    reference,
    training_rows,
)
from skgrey.forecasting._docs import document
from skgrey.forecasting._family import GM11
from skgrey.forecasting._foreign import native, takes_drivers
from skgrey.forecasting._model import Model
from skgrey.panel import Batch
from skgrey.regression import BPCombinationRegressor, LinearCombinationRegressor


@document
class CombinationForecaster(BasePanelForecaster):
    """Several forecasters, combined by any scikit-learn regressor. It needs 6 points.

    By default the members are refitted at earlier origins, and the regressor learns
    from their forecasts. It sees forecasts and outcomes as relative changes from the
    origin's last value, so that any regressor can follow a trend or learn to damp it.

    Parameters
    ----------
    forecasters : list of (name, forecaster), list or dict, optional
        Any sktime forecasters. The default is the paper's three: "curve"
        (:class:`ExponentialCurveForecaster`), "brown" (:class:`BrownForecaster` with
        alpha 0.48) and "gm" (:class:`GM11`). Tune them as ``gm__order`` and so on.
    regressor : scikit-learn regressor, default=BPCombinationRegressor(random_state=0)
    train_on : {"forecasts", "fitted"}, default="forecasts"
        "fitted" trains on the members' fitted values, as the paper does. These are
        only divided by the series' mean absolute value.
    n_steps : int, default=3
        The steps forecast from each origin.
    max_origins : int, default=8
        How many of the latest origins are used.
    pooling : {"local", "global"}, default="local"
        In a panel, train a regressor for each series, or one on all of them.
    %(output)s

    Examples
    --------
    >>> from skgrey import CombinationForecaster
    >>> from skgrey.datasets import load_highway_deaths
    >>> model = CombinationForecaster().fit(load_highway_deaths())
    >>> model.predict(fh=[1]).round(1).to_dict()
    {2008: 1.3}
    """

    _tags = {"capability:exogenous": True}
    _rules = {
        "train_on": ("forecasts", "fitted"),
        "n_steps": (Whole(1, 100),),
        "max_origins": (Whole(1, 1000),),
        "pooling": ("local", "global"),
    }

    def __init__(
        self,
        forecasters: Any = None,
        regressor: Any = None,
        *,
        train_on: str = "forecasts",
        n_steps: int = 3,
        max_origins: int = 8,
        pooling: str = "local",
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.forecasters, self.regressor = forecasters, regressor
        self.train_on, self.n_steps, self.max_origins, self.pooling = (
            train_on,
            n_steps,
            max_origins,
            pooling,
        )
        self.nonnegative, self.errors = nonnegative, errors
        super().__init__()
        self.set_tags(
            **{"capability:exogenous": takes_drivers(*self._given().values())}
        )

    @classmethod
    def from_paper(cls, **overrides: Any) -> Self:
        """Return the paper's procedure: its network, trained on fitted values.

        Examples
        --------
        >>> from skgrey import CombinationForecaster
        >>> CombinationForecaster.from_paper().train_on
        'fitted'
        """
        paper: dict[str, Any] = {
            "regressor": BPCombinationRegressor.from_paper(random_state=0),
            "train_on": "fitted",
        }
        return cls(**paper | overrides)

    def _given(self) -> dict[str, Any]:
        given = self.forecasters
        if given is None or isinstance(given, Mapping):
            return dict(given or {})
        members: dict[str, Any] = {}
        for item in given if isinstance(given, list | tuple) else [given]:
            name, forecaster = (
                item if isinstance(item, tuple) else (type(item).__name__, item)
            )
            members[f"{name}_{len(members) + 1}" if name in members else name] = (
                forecaster
            )
        return members

    def _members(self) -> dict[str, Any]:
        if self.forecasters is not None:
            return self._given()
        floor: dict[str, Any] = {"nonnegative": self.nonnegative}
        return {
            "curve": ExponentialCurveForecaster(**floor),
            "brown": BrownForecaster(0.48, **floor),
            "gm": GM11(**floor),
        }

    def _regressor(self) -> Any:
        return (
            BPCombinationRegressor(random_state=0)
            if self.regressor is None
            else self.regressor
        )

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """Return the parameters, with the members' under their names if ``deep``."""
        params = super().get_params(deep)
        for name, member in self._given().items() if deep else ():
            nested = member.get_params() if hasattr(member, "get_params") else {}
            params |= {name: member} | {f"{name}__{k}": v for k, v in nested.items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """Set parameters; names such as ``gm__order`` reach the default parts too."""
        own = {key: params.pop(key) for key in self.get_param_names() if key in params}
        super().set_params(**own)
        members, heads = self._members(), {key.partition("__")[0] for key in params}
        if heads & members.keys():
            self.forecasters = [
                (name, params.pop(name, member)) for name, member in members.items()
            ]
        if "regressor" in heads:
            self.regressor = self._regressor()
        return super().set_params(**params) if params else self.reset()

    def _parts(self) -> list[Any]:
        return [native(member) for member in self._members().values()]

    def _check_params(self) -> None:
        super()._check_params()
        if not self._members():
            raise ValueError("forecasters is empty. List some, or leave it as None.")
        if not hasattr(self._regressor(), "predict") or isinstance(
            self.regressor, type
        ):
            raise TypeError(
                f"regressor must be a scikit-learn regressor; got {self.regressor!r}."
            )

    def _min_length(self) -> int:
        return self._first_origin() + 2 * (self.train_on == "forecasts")

    def _first_origin(self) -> int:
        return max(part._min_train() for part in self._parts())

    def _footprint(self) -> int:
        return max(super()._footprint(), 4)

    def _is_pooled(self) -> bool:
        return self.pooling == "global" or super()._is_pooled()

    def _fit_models(self, batches: Iterable[Batch]) -> list[Model]:
        parts = dict(zip(self._members(), self._parts(), strict=True))
        changes, regressor = self.train_on == "forecasts", self._regressor()
        first_origin = self._first_origin()
        fits, rows, combiners = [], [], []
        for batch in batches:
            fits.append(
                {name: part._fit_models([batch])[0] for name, part in parts.items()}
            )
            if changes:
                rows.append(self._rolling_rows(batch, parts.values(), first_origin))
            else:
                fitted = [model.fitted() for model in fits[-1].values()]
                rows.append(
                    training_rows(fitted, batch.values, *reference(batch.values, False))
                )
            if self.pooling == "local":
                combiners.append(fit_local(regressor, rows.pop()))
        if self.pooling == "global":
            combiners = [fit_global(regressor, rows)] * len(fits)
        return [
            CombinationModel(fit, combiner, changes, self.nonnegative)
            for fit, combiner in zip(fits, combiners, strict=True)
        ]

    def _rolling_rows(
        self, batch: Batch, parts: Iterable[Any], first_origin: int
    ) -> Rows:
        folds = []
        for stop in range(
            max(first_origin, batch.length - self.max_origins), batch.length
        ):
            head, outcomes = (
                batch.head(stop),
                batch.values[:, stop : stop + self.n_steps],
            )
            forecasts = [
                part._fit_models([head])[0].forecast(
                    outcomes.shape[1], batch.panel.drivers
                )
                for part in parts
            ]
            folds.append(
                training_rows(forecasts, outcomes, *reference(batch.values, True, stop))
            )
        members, y, counted = (
            np.concatenate(part, axis=1) for part in zip(*folds, strict=True)
        )
        return members, y, counted

    @property
    def forecasters_(self) -> dict[str, Any]:
        """The members by name, fitted on the whole sample."""
        models = self._fitted.models
        return {
            name: self._view(part, [model.parts[i] for model in models])
            for i, (name, part) in enumerate(
                zip(self._members(), self._parts(), strict=True)
            )
        }

    @property
    def regressor_(self) -> Any:
        """The fitted regressor; None if each series of a panel has its own."""
        combiner = self._fitted.models[0].combiner  # type: ignore[attr-defined]
        shared = self.pooling == "global" or len(self._fitted.panel) == 1
        return combiner.fits[0] if shared and isinstance(combiner, Regressors) else None

    @property
    def weights_(self) -> pd.Series | pd.DataFrame:
        """How far the next forecast moves with each member's forecast."""
        return self._fitted.table(lambda model: model.weights())

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        members = [("gm", GM11()), ("curve", ExponentialCurveForecaster())]
        return [
            {},
            {
                "forecasters": members,
                "regressor": LinearCombinationRegressor(),
                "train_on": "fitted",
                "pooling": "global",
            },
        ]
