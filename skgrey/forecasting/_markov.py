"""The grey-Markov forecaster."""

from typing import Any

import numpy as np
import pandas as pd

from skgrey._checks import Whole, check
from skgrey._typing import Array
from skgrey.forecasting._correction import BaseCorrectionForecaster
from skgrey.forecasting._docs import document
from skgrey.forecasting._model import Correction, Model
from skgrey.kernels import markov
from skgrey.kernels.arrays import magnitude
from skgrey.limits import MAX_STATES
from skgrey.panel import Table


class MarkovModel(Correction):
    def __init__(
        self,
        base: Model,
        states: Any,
        n_states: int,
        n_steps: int,
        weighted: bool,
        nonnegative: bool,
    ) -> None:
        super().__init__(base, nonnegative)
        self.n_steps, self.weighted = n_steps, weighted
        errors, self.relative = markov.fit_errors(self.batch.values, base.fitted())
        if not isinstance(states, str):
            self.edges = np.tile(np.asarray(states, dtype=float), (len(errors), 1))
        elif states == "quantile":
            self.edges = markov.quantile_edges(errors, n_states)
        else:
            self.edges = markov.equal_edges(errors, n_states)
        self.states = markov.classify(errors, self.edges)

    @property
    def midpoints(self) -> Array:
        return (self.edges[:, :-1] + self.edges[:, 1:]) / 2

    def matrices(self) -> Array:
        return markov.transitions(self.states, self.edges.shape[1] - 1, self.n_steps)

    def walk(self, n_steps: int) -> tuple[Array, Array]:
        return markov.walk(
            self.states, self.matrices(), self.midpoints, n_steps, self.weighted
        )

    def _apply(self, base: Array, corrections: Array) -> Array:
        if self.relative.all():
            return base * (1 + corrections)
        return base + corrections * np.where(
            self.relative, base, magnitude(self.batch.values)
        )

    def _fitted(self) -> Array:
        known = np.take_along_axis(self.midpoints, self.states.astype(int), axis=1)
        return self._apply(self.base.fitted(), known)

    def _forecast(self, n_steps: int, X: Table | None) -> Array:
        return self._apply(self.base.forecast(n_steps, X), self.walk(n_steps)[1])

    def working(self, row: int) -> dict[str, pd.DataFrame]:
        batch, n = self.batch, self.batch.length
        fitted, states, matrices = (
            self.base.fitted(),
            self.states[row],
            self.matrices()[row],
        )
        edges = 100 * self.edges[row]
        numbers = pd.RangeIndex(1, len(edges), name="state")
        steps = np.arange(1, min(self.n_steps, n) + 1)
        origins = pd.MultiIndex.from_product(
            [range(1, self.n_steps + 1), numbers], names=["steps", "from_state"]
        )
        voters = [
            f"{t} ({s + 1})"
            for t, s in zip(
                batch.labels(row, 0, n)[-steps].astype(str), states[-steps], strict=True
            )
        ]
        votes = pd.DataFrame(
            matrices[steps - 1, states[-steps]], pd.Index(voters, name="voter"), numbers
        )
        votes.loc["total"] = votes.sum()
        return super().working(row) | {
            "markov_states"
            if self.relative[row, 0]
            else "markov_states_additive": pd.DataFrame(
                {
                    "from_percent": edges[:-1],
                    "to_percent": edges[1:],
                    "midpoint_percent": 100 * self.midpoints[row],
                },
                numbers,
            ),
            "markov_sequence": pd.DataFrame(
                {
                    "base_fit": fitted[row],
                    "deviation_percent": 100
                    * markov.fit_errors(batch.values, fitted)[0][row],
                    "state": states + 1,
                },
                batch.labels(row, 0, n),
            ),
            "markov_transitions": pd.DataFrame(
                matrices.reshape(len(origins), -1), origins, numbers
            ),
            "markov_votes": votes,
        }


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
    correction. Beyond one step, each predicted state votes as if it were observed.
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
        nonnegative: bool = True,
        errors: str = "raise",
    ) -> None:
        self.n_states, self.n_steps = n_states, n_steps
        self.states, self.correction = states, correction
        super().__init__(forecaster, nonnegative, errors)

    def _check_params(self) -> None:
        super()._check_params()
        if np.ndim(self.states) != 1:
            check("states, unless a list of edges,", self.states, "equal", "quantile")
            return
        edges = np.asarray(self.states, dtype=float)
        if not (
            2 <= len(edges) <= MAX_STATES + 1
            and (np.diff(edges) > 0).all()
            and edges[0] >= -1
            and edges[-1] < np.inf
        ):
            raise ValueError(
                f"states must list 2 to {MAX_STATES + 1} "
                "finite, rising edges as shares "
                f"(-0.05 for -5%), none below -1; got {self.states!r}."
            )

    def _footprint(self) -> int:
        n_states = (
            self.n_states if isinstance(self.states, str) else len(self.states) - 1
        )
        return max(super()._footprint(), n_states**2 * self.n_steps // 50)

    def _correct(self, base: Model) -> Model:
        weighted = self.correction == "weighted"
        return MarkovModel(
            base, self.states, self.n_states, self.n_steps, weighted, self.nonnegative
        )

    @property
    def states_(self) -> pd.Series | pd.DataFrame:
        """The state of each time, numbered from 1 and labelled like y."""
        states = self._over_time(lambda model: model.states + 1)
        return states.astype("Int64" if states.isna().any(axis=None) else int)

    @property
    def state_edges_(self) -> Array:
        """The edges of the states as shares. In a panel, series are the first axis."""
        return self._fitted.array(lambda model: model.edges)

    @property
    def transition_matrices_(self) -> Array:
        """The transition probabilities, as ``([series,] steps, from, to)``."""
        return self._fitted.array(lambda model: model.matrices())

    @property
    def votes_(self) -> Array:
        """Each state's votes for the next time, as ``([series,] state)``."""
        return self._fitted.array(lambda model: model.walk(1)[0][:, 0])

    @classmethod
    def get_test_params(cls, parameter_set: str = "default") -> list[dict[str, Any]]:
        """Return the settings that sktime's conformance suite tries."""
        return [{}, {"n_states": 4, "states": "quantile", "correction": "weighted"}]
