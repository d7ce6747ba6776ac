"""The extreme learning machine whose hidden layer a particle swarm searches."""

from collections.abc import Iterator
from typing import Any, Self, TypeVar

import numpy as np
from sklearn.callback import CallbackSupportMixin, with_callbacks

from skgrey._checks import Whole
from skgrey._typing import Array
from skgrey.kernels.networks.machine import Machine
from skgrey.kernels.networks.outliers import find_outliers
from skgrey.kernels.networks.plain import PlainNetwork
from skgrey.kernels.networks.relevance import RelevanceNetwork
from skgrey.kernels.networks.table import Swarms, Table
from skgrey.limits import (
    MAX_HIDDEN,
    MAX_INPUTS,
    MAX_ITER,
    MAX_NETWORKS,
    MAX_PARTICLES,
    MAX_WEIGHTS,
)
from skgrey.regression._base import Seed, Yardstick
from skgrey.regression._elm import ELM_RULES, ELMRegressor

#: The size of the plain machine that gives the paper's procedure its intervals.
YARDSTICK_UNITS = 40

Best = TypeVar("Best")


class PSOELMRegressor(CallbackSupportMixin, ELMRegressor):
    """An extreme learning machine with hidden layers found by particle swarms.

    The paper minimises training error with one swarm, which overfits small tables;
    :meth:`from_paper` gives that. By default ten short swarms search how much each
    input matters, and their networks are averaged by marginal likelihood. Skewed
    columns are straightened, and a wild target value is set aside.
    For a progress bar, call ``set_callbacks(sklearn.callback.ProgressBar())``.

    Parameters
    ----------
    n_hidden : int or "auto", default="auto"
        The units in each swarm's layer; "auto" is as in :class:`ELMRegressor`.
    n_swarms : int, default=10
    n_particles : int, default=5
        In each swarm.
    max_iter : int, default=10
    fitness : {"evidence", "training"}, default="evidence"
        Search the inputs' relevance by marginal likelihood, or, as the paper does,
        every hidden weight by training error, on the table as it is.
    max_samples : int or None, default=2000
        A swarm sees at most this many rows, drawn at random, and a search of relevance
        at most 200. The read-out sees all.
    activation, alpha, direct_links, scaling, random_state
        As in :class:`ELMRegressor`. With "evidence" there is always an intercept.

    Attributes
    ----------
    n_iter_ : int
    convergence_curve_ : array of shape (n_iterations,)
        The best fitness after each iteration, averaged over the swarms: minus the log
        of evidence times prior, or the mean squared error of the scaled target.
    outliers_ : array of shape (n_outliers,) or (n_outliers, n_targets)
        The target values of the rows that were set aside.
    feature_importances_ : array of shape (n_features,)
        As in :class:`ELMRegressor`. With "evidence", a copy of an earlier column has 0.
    n_hidden_, hidden_weights_, alpha_, n_features_in_, feature_names_in_
        As in :class:`ELMRegressor`; ``hidden_weights_`` stacks the swarms' layers.
        With "evidence" these are the joint units, on the straightened inputs.

    Examples
    --------
    >>> from sklearn.datasets import load_diabetes
    >>> from skgrey import PSOELMRegressor
    >>> X, y = load_diabetes(return_X_y=True)
    >>> model = PSOELMRegressor(random_state=0).fit(X[:37], y[:37])
    >>> round(model.score(X[37:], y[37:]), 1)
    0.3
    >>> model.predict_interval(X[37:]).shape
    (405, 2)
    """

    _rules = ELM_RULES | {
        "n_swarms": (Whole(1, MAX_NETWORKS),),
        "n_particles": (Whole(1, MAX_PARTICLES),),
        "max_iter": (Whole(0, MAX_ITER),),
        "fitness": ("evidence", "training"),
        "max_samples": (Whole(2), None),
    }

    def __init__(
        self,
        n_hidden: int | str = "auto",
        *,
        n_swarms: int = 10,
        n_particles: int = 5,
        max_iter: int = 10,
        fitness: str = "evidence",
        max_samples: int | None = 2000,
        activation: str = "tanh",
        alpha: float | str = "auto",
        direct_links: bool = True,
        scaling: str = "standard",
        random_state: Seed = None,
    ) -> None:
        self.n_swarms = n_swarms
        self.n_particles = n_particles
        self.max_iter = max_iter
        self.fitness = fitness
        self.max_samples = max_samples
        super().__init__(
            n_hidden,
            activation=activation,
            alpha=alpha,
            direct_links=direct_links,
            scaling=scaling,
            random_state=random_state,
        )

    @classmethod
    def from_paper(cls, **overrides: Any) -> Self:
        """Return the paper's procedure, which overfits small tables.

        One swarm minimises the training error of a sigmoid layer on inputs in [0, 1],
        read out by the pseudo-inverse. The paper's swarm size is lost; this has 30
        particles and 100 iterations.

        Examples
        --------
        >>> from skgrey import PSOELMRegressor
        >>> PSOELMRegressor.from_paper(n_hidden=8).fitness
        'training'
        """
        paper: dict[str, Any] = {
            "n_swarms": 1,
            "n_particles": 30,
            "max_iter": 100,
            "fitness": "training",
            "max_samples": None,
            "activation": "sigmoid",
            "alpha": 0.0,
            "direct_links": False,
            "scaling": "minmax",
        }
        return cls(**paper | overrides)

    @with_callbacks
    def _fit(self, X: Array, y: Array, weights: Array) -> None:
        context = self._init_callback_context(max_subtasks=self.max_iter)
        context.call_on_fit_task_begin(estimator=self, X=X, y=y)
        super()._fit(X, y, weights)
        context.call_on_fit_task_end(
            estimator=self, X=X, y=y, reconstruction_attributes={}
        )

    def _train(self, table: Table, rng: np.random.Generator) -> Machine:
        self._check_search_size(table)
        if self.fitness == "training":
            return self._search_weights(table, rng)
        return self._search_relevance(table, rng)

    def _search_weights(self, table: Table, rng: np.random.Generator) -> Machine:
        y = self._like_y(table.y)
        cautious = ELMRegressor(YARDSTICK_UNITS, random_state=0)
        self._yardstick = Yardstick(cautious, table.X, y, table.weights)
        self.outliers_ = y[:0].copy()

        self.n_hidden_ = self._count_hidden(table)
        network = PlainNetwork(table, self._options())
        search = network.search(self._swarms(), rng, evidence=False)
        self.hidden_weights_ = self._follow(search)
        return network.machine(self.hidden_weights_)

    def _search_relevance(self, table: Table, rng: np.random.Generator) -> Machine:
        self._yardstick = None
        outlying = find_outliers(table.columns(table.distinct_columns()))
        self.outliers_ = self._like_y(table.y[outlying])
        table = table.take(~outlying)

        self._used = table.distinct_columns()
        table = table.columns(self._used)
        self.n_hidden_ = self._count_hidden(table)
        network = RelevanceNetwork(table, self._options(), self._swarms(), rng)
        machine = network.machine(self._follow(network.search()))
        joint = machine.layer.weights[: self.n_swarms * self.n_hidden_]
        self.hidden_weights_ = np.c_[self._on_all_inputs(joint[:, :-1]), joint[:, -1]]
        return machine

    def _swarms(self) -> Swarms:
        return Swarms(
            self.n_swarms,
            self.n_hidden_,
            self.n_particles,
            self.max_iter,
            self.max_samples,
        )

    def _check_search_size(self, table: Table) -> None:
        n_inputs = table.X.shape[1]
        if self.fitness == "evidence" and n_inputs > MAX_INPUTS:
            raise ValueError(
                f"X has {n_inputs:,} columns; the limit is {MAX_INPUTS:,}. "
                "Reduce it by PCA."
            )
        n_units = self.n_swarms * self._count_hidden(table)
        n_weights = n_units * self.n_particles * (n_inputs + 1)
        if n_units > MAX_HIDDEN or n_weights > MAX_WEIGHTS:
            raise ValueError(
                f"The swarms hold {n_units:,} hidden units and {n_weights:,} weights; "
                f"the limits are {MAX_HIDDEN:,} and {MAX_WEIGHTS:,}. Lower n_swarms, "
                "n_particles or n_hidden, or reduce X by PCA."
            )

    def _follow(self, search: Iterator[tuple[Best, Array]]) -> Best:
        """Run the search until it ends or a callback stops it; return its best."""
        best, scores = next(search)
        curve = []
        for _ in range(self.max_iter):
            task = self._callback_fit_ctx.subcontext("iteration")
            task.call_on_fit_task_begin(estimator=self)
            best, scores = next(search)
            curve.append(scores)
            should_stop = task.call_on_fit_task_end(estimator=self)
            if should_stop:
                break
        self.n_iter_ = len(curve)
        self.convergence_curve_ = np.reshape(curve, (-1, len(scores))).mean(axis=1)
        return best
