"""Combining forecasters with a regressor."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import tee
from typing import Any, Self

import pandas as pd
from sktime.base import _HeterogenousMetaEstimator
from sktime.forecasting.base import BaseForecaster

from skgrey._checks import Whole, on_trial, with_default
from skgrey.forecasting.base import (
    BasePanelForecaster,
    BatchFit,
    Needs,
    document,
    guard,
    native,
    takes_drivers,
)
from skgrey.forecasting.compose._combination_fit import CombinationFit
from skgrey.forecasting.compose._combiners import (
    Combiner,
    fit_global,
    fit_local,
    only_regressor,
)
from skgrey.forecasting.compose._training import Rows, rows_of_fits, rows_of_forecasts
from skgrey.forecasting.grey import GM11
from skgrey.forecasting.statistical import (
    AutoGreyForecaster,
    BrownForecaster,
    ExponentialCurveForecaster,
)
from skgrey.panel import Batch
from skgrey.regression import BPCombinationRegressor, LinearCombinationRegressor
from skgrey.results import Model


@document
class CombinationForecaster(_HeterogenousMetaEstimator, BasePanelForecaster):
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
        Global pooling on forecasts adds "auto", a pooled :class:`AutoGreyForecaster`.
    regressor : scikit-learn regressor, default=BPCombinationRegressor(random_state=0)
    train_on : {"forecasts", "fitted"}, default="forecasts"
        "fitted" trains on the members' fitted values, as the paper does. These are
        only divided by the series' mean absolute value.
    n_steps : int, optional
        The steps forecast from each origin: by default 3, or 1 with a pooled member.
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
    _steps_attr = "_named"
    _steps_fitted_attr = "_named_fitted"
    _rules = {
        "train_on": ("forecasts", "fitted"),
        "n_steps": (
            None,
            Whole(1, 100),
        ),
        "max_origins": (Whole(1, 1000),),
        "pooling": ("local", "global"),
    }

    def __init__(
        self,
        forecasters: Any = None,
        regressor: Any = None,
        *,
        train_on: str = "forecasts",
        n_steps: int | None = None,
        max_origins: int = 8,
        pooling: str = "local",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.forecasters = forecasters
        self.regressor = regressor
        self.train_on = train_on
        self.n_steps = n_steps
        self.max_origins = max_origins
        self.pooling = pooling
        super().__init__(domain, nonnegative, errors)
        uses_drivers = takes_drivers(*dict(self._named).values())
        self.set_tags(**{"capability:exogenous": uses_drivers})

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

    @property
    def _named(self) -> list[tuple[str, Any]]:
        """The members that were given, each under a name of its own."""
        given = self.forecasters
        if given is None or isinstance(given, Mapping):
            return list((given or {}).items())
        members: dict[str, Any] = {}
        for item in given if isinstance(given, list | tuple) else [given]:
            name, member = (
                item if isinstance(item, tuple) else (type(item).__name__, item)
            )
            members[f"{name}_{len(members) + 1}" if name in members else name] = member
        return list(members.items())

    @_named.setter
    def _named(self, members: list[tuple[str, Any]]) -> None:
        self.forecasters = members

    @property
    def _named_fitted(self) -> list[tuple[str, Any]]:
        return list(self.forecasters_.items())

    def _sk_visual_block_(self) -> Any:
        with on_trial(self):  # a notebook shows the default members too
            self.forecasters = self._members()
            return super()._sk_visual_block_()

    def _members(self) -> dict[str, Any]:
        if self.forecasters is not None:
            return dict(self._named)
        members: dict[str, Any] = {
            "curve": ExponentialCurveForecaster(nonnegative=self.nonnegative),
            "brown": BrownForecaster(0.48, nonnegative=self.nonnegative),
            "gm": GM11(nonnegative=self.nonnegative),
        }
        if self.pooling == "global" and self.train_on == "forecasts":
            members["auto"] = AutoGreyForecaster(
                pooling="global", nonnegative=self.nonnegative
            )
        return members

    def _regressor(self) -> Any:
        if self.regressor is None:
            return BPCombinationRegressor(random_state=0)
        return self.regressor

    def set_params(self, **params: Any) -> Self:
        """Set parameters; names such as ``gm__order`` reach the default parts too."""
        params = with_default(params, "regressor", self.regressor, self._regressor)
        own = {key: params.pop(key) for key in self.get_param_names() if key in params}
        super().set_params(**own)
        members = self._members()
        if any(key.partition("__")[0] in members for key in params):
            self.forecasters = list(members.items())
        return super().set_params(**params).reset()

    def _parts(self) -> list[BasePanelForecaster]:
        return [native(member) for member in self._members().values()]

    def describe(self) -> Model:
        parts = (part.describe() for part in self._parts())
        return replace(
            Model.of(self), members=dict(zip(self._members(), parts, strict=True))
        )

    def check_params(self) -> None:
        super().check_params()
        if not self._members():
            raise ValueError("forecasters is empty. List some, or leave it as None.")
        is_other = isinstance(self.regressor, type | BaseForecaster)
        if is_other or not hasattr(self._regressor(), "predict"):
            raise TypeError(
                f"regressor must be a scikit-learn regressor; got {self.regressor!r}. "
                "The members go in one list, as the first argument."
            )

    def _own_needs(self) -> Needs:
        n_learnt = 2 if self.train_on == "forecasts" else 0
        minimum = max(part.needs().min_train for part in self._parts()) + n_learnt
        return Needs.points(minimum, footprint=4, pooled=self.pooling == "global")

    def fit_batches(self, batches: Iterable[Batch]) -> Iterator[BatchFit]:
        parts = self._parts()
        names = list(self._members())
        streams = zip(parts, tee(batches, len(parts)), strict=True)
        members = zip(*(part.fit_batches(own) for part, own in streams), strict=True)
        bounds_of = self._bounds_rule()
        for fits, combiner in self._train(parts, members):
            bounds = bounds_of(fits[0].batch)
            named = dict(zip(names, fits, strict=True))
            changes = self.train_on == "forecasts"
            fit = CombinationFit(named, bounds, combiner, changes, self._anchor())
            settings = {member.raw_setting for member in fits}
            yield guard(fit, None if None in settings else fits[-1].raw_setting)

    def _anchor(self) -> int | None:
        """Find a member that has learnt from the panel, and so is the one to beat."""
        if self.train_on == "fitted":
            return None
        pooled = (i for i, part in enumerate(self._parts()) if part.needs().pooled)
        return next(pooled, None)

    def _train(
        self, parts: list[BasePanelForecaster], members: Iterable[tuple[BatchFit, ...]]
    ) -> Iterable[tuple[tuple[BatchFit, ...], Combiner]]:
        """Pair each batch's fitted members with their combiner."""
        regressor = self._regressor()
        if self.pooling == "local":
            return (
                (fits, fit_local(regressor, self._rows(parts, fits)))
                for fits in members
            )
        members = list(members)
        if not members:
            return []
        shared = fit_global(regressor, [self._rows(parts, fits) for fits in members])
        return [(fits, shared) for fits in members]

    def _rows(
        self, parts: list[BasePanelForecaster], fits: tuple[BatchFit, ...]
    ) -> Rows:
        if self.train_on == "fitted":
            return rows_of_fits(fits)
        min_train = max(part.needs().min_train for part in parts)
        batch = fits[0].batch
        anchor = self._anchor()
        # Further steps repeat a panel's common shocks, which would pass for evidence.
        n_steps = self.n_steps or (3 if anchor is None else 1)
        return rows_of_forecasts(
            batch, parts, min_train, n_steps, self.max_origins, anchor
        )

    @property
    def forecasters_(self) -> dict[str, Any]:
        """The members by name, fitted on the whole sample."""
        members = self._members().items()
        return {name: self._refitted(native(member)) for name, member in members}

    @property
    def regressor_(self) -> Any:
        """The fitted regressor; None if each series of a panel has its own."""
        combiner = self.panel_fit_.fits[0].combiner  # type: ignore[attr-defined]
        shared = self.pooling == "global" or len(self.panel_fit_.panel) == 1
        return only_regressor(combiner) if shared else None

    @property
    def weights_(self) -> pd.Series | pd.DataFrame:
        """How far the next forecast moves with each member's forecast."""
        return self.panel_fit_.named(lambda fit: fit.weights())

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
