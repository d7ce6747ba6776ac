"""The grey-Markov forecaster."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.forecasting.base import (
    BatchFit,
    Bounds,
    Case,
    Needs,
    document,
)
from skgrey.forecasting.compose._correction import (
    BaseCorrectionForecaster,
    CorrectionFit,
)
from skgrey.kernels import markov
from skgrey.kernels.degeneracy import LOOKAHEAD
from skgrey.limits import MAX_STATES
from skgrey.panel import Table
from skgrey.results import (
    Explanation,
    MarkovChain,
)


class MarkovFit(CorrectionFit):
    """``states`` is "equal", "quantile", or the edges themselves."""

    def __init__(
        self,
        base: BatchFit,
        bounds: Bounds,
        states: str | Array,
        n_states: int,
        n_steps: int,
        weighted: bool,
    ) -> None:
        super().__init__(base, bounds)
        self._n_steps = n_steps
        self._weighted = weighted
        actual = base.fitted_actual()
        errors, self._relative = markov.fit_errors(actual, base.fitted())
        self._unit = markov.error_unit(actual)
        if not isinstance(states, str):
            self.edges = np.tile(np.asarray(states, dtype=float), (len(errors), 1))
        elif states == "quantile":
            self.edges = markov.quantile_edges(errors, n_states)
        else:
            self.edges = markov.equal_edges(errors, n_states)
        self.states = markov.classify(errors, self.edges)

    @property
    def _midpoints(self) -> Array:
        return (self.edges[:, :-1] + self.edges[:, 1:]) / 2

    def matrices(self) -> Array:
        return markov.transitions(self.states, self.edges.shape[1] - 1, self._n_steps)

    def walk(self, n_steps: int) -> tuple[Array, Array]:
        """Return the votes and the corrections."""
        matrices = self.matrices()
        return markov.walk(
            self.states, matrices, self._midpoints, n_steps, self._weighted
        )

    def _apply(self, base: Array, corrections: Array) -> Array:
        if self._relative.all():
            return base * (1 + corrections)
        return base + corrections * np.where(self._relative, base, self._unit)

    def _fitted(self) -> Array:
        known = np.take_along_axis(self._midpoints, self.states.astype(int), axis=1)
        return self._apply(self.base.fitted(), known * (self.states >= 0))

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        corrections = self._near if n_steps <= LOOKAHEAD else self.walk(n_steps)[1]
        return self._apply(self._base_forecast(n_steps, X), corrections[:, :n_steps])

    @cached_property
    def _near(self) -> Array:
        """The first corrections, which the test for degeneracy needs too."""
        return self.walk(LOOKAHEAD)[1]

    def _explain(self, case: Case) -> Explanation:
        row = case.row
        base_fit = self.base.fitted()
        errors, _ = markov.fit_errors(self.base.fitted_actual(), base_fit)
        chain = MarkovChain(
            times=self.batch.labels(row),
            base_fit=base_fit[row],
            errors=errors[row],
            relative=bool(self._relative[row, 0]),
            edges=self.edges[row],
            states=self.states[row] + 1,
            transitions=self.matrices()[row],
            unit=float(self._unit[row, 0]),
            weighted=self._weighted,
            ahead=self._corrected(case, self.walk(case.n_steps)[1]),
        )
        return self.base.explain(case).followed_by(chain)


@document
class GreyMarkovForecaster(BaseCorrectionForecaster):
    """A forecaster corrected by a Markov chain over its relative errors.

    The errors ``(actual - fit) / fit`` are cut into states. The states of the last
    ``n_steps`` times vote, each with its row of the transition matrix for its
    distance, and the forecast is multiplied by 1 plus the winner's midpoint. The
    method is Tao Yixi's; its state rule is our reconstruction.

    Fitted values are the paper's: each time is corrected with its own known state,
    so they flatter the method. ``predict_one_step`` gives honest predictions.

    Parameters
    ----------
    forecaster : sktime forecaster, default=GM11()
        Any forecaster that gives fitted values.
    n_states : int, default=3
    n_steps : int, default=3
        How many of the latest times vote.
    states : {"equal", "quantile"} or list of float, default="equal"
        Equal widths between whole percents, equal frequencies, or the rising edges
        themselves as shares, such as ``[-0.06, -0.02, 0.02, 0.06]``, which then set
        the number of states.
    correction : {"vote", "weighted"}, default="vote"
        Use the winning state's midpoint, or all midpoints weighted by their votes.
    %(output)s

    Notes
    -----
    A state with no observed successor has a uniform row. A tie goes to the smallest
    correction. Beyond one step, each predicted state votes as if it were observed;
    with "weighted", all states do, by their shares of the vote.
    If any fit is not positive, or is off by over 300%, that series' errors are
    residuals as a share of its mean absolute value, and the correction is added.

    Examples
    --------
    >>> from skgrey import GreyMarkovForecaster
    >>> from skgrey.datasets import load_china_fires
    >>> model = GreyMarkovForecaster().fit(load_china_fires().loc[:2018, "loss"])
    >>> model.states_.tolist()
    [2, 2, 2, 3, 1, 3]
    >>> model.predict(fh=[1]).round(2).to_dict()
    {2019: 31.63}
    """

    _rules = {
        "n_states": (Whole(1, MAX_STATES),),
        "n_steps": (Whole(1, MAX_STATES),),
        "correction": ("vote", "weighted"),
    }

    def __init__(
        self,
        forecaster: Any = None,
        *,
        n_states: int = 3,
        n_steps: int = 3,
        states: Any = "equal",
        correction: str = "vote",
        domain: Any = None,
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.n_states = n_states
        self.n_steps = n_steps
        self.states = states
        self.correction = correction
        super().__init__(forecaster, domain, nonnegative, errors)

    def check_params(self) -> None:
        super().check_params()
        if np.ndim(self.states) != 1:
            check("states, unless a list of edges,", self.states, "equal", "quantile")
            return
        edges = np.asarray(self.states, dtype=float)
        rising = 2 <= len(edges) <= MAX_STATES + 1 and (np.diff(edges) > 0).all()
        if not (rising and edges[0] >= -1 and edges[-1] < np.inf):
            raise ValueError(
                f"states must list 2 to {MAX_STATES + 1} finite, rising edges as "
                f"shares (-0.05 for -5%), none below -1; got {self.states!r}."
            )

    def _own_needs(self) -> Needs:
        n_states = (
            self.n_states if isinstance(self.states, str) else len(self.states) - 1
        )
        return Needs(footprint=n_states**2 * self.n_steps // 50)

    def _correct(self, base: BatchFit, bounds: Bounds) -> BatchFit:
        weighted = self.correction == "weighted"
        return MarkovFit(
            base, bounds, self.states, self.n_states, self.n_steps, weighted
        )

    @property
    def states_(self) -> pd.Series | pd.DataFrame:
        """The state of each time, numbered from 1 and labelled like y."""
        points = self.panel_fit_.points(
            lambda fit: np.where(fit.states >= 0, fit.states + 1, np.nan)
        )
        states = self._over_time(points)
        return states.astype("Int64" if states.isna().any(axis=None) else int)

    @property
    def state_edges_(self) -> Array:
        """The edges of the states as shares. In a panel, series are the first axis."""
        return self.panel_fit_.array(lambda fit: fit.edges)

    @property
    def transition_matrices_(self) -> Array:
        """The transition probabilities, as ``([series,] steps, from, to)``."""
        return self.panel_fit_.array(lambda fit: fit.matrices())

    @property
    def votes_(self) -> Array:
        """Each state's votes for the next time, as ``([series,] state)``."""
        return self.panel_fit_.array(lambda fit: fit.walk(1)[0][:, 0])

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"n_states": 4, "states": "quantile", "correction": "weighted"}]
