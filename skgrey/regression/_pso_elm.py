"""The extreme learning machine whose hidden layer a particle swarm searches."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from sklearn.callback import CallbackSupportMixin, with_callbacks

from skgrey._checks import Whole
from skgrey._typing import Array
from skgrey.kernels.networks.fitness import Fitness
from skgrey.kernels.networks.swarm import swarm
from skgrey.limits import MAX_HIDDEN, MAX_ITER, MAX_NETWORKS, MAX_PARTICLES, MAX_WEIGHTS
from skgrey.regression._base import Seed
from skgrey.regression._elm import ELM_RULES, ELMRegressor, Sample

#: The penalty under which particles are scored when ``alpha`` is "auto".
SEARCH_ALPHA = 0.2
#: The search sees only this many of the direct links, the largest.
SEARCH_LINKS = 30


class PSOELMRegressor(CallbackSupportMixin, ELMRegressor):
    """An extreme learning machine with hidden weights found by particle swarms.

    The paper minimises training error with one swarm, which overfits small tables;
    :meth:`from_paper` gives that. By default ten short swarms each find a small layer
    with a high marginal likelihood, and one ridge regression reads out all of them.
    For a progress bar, call ``set_callbacks(sklearn.callback.ProgressBar())``.

    Parameters
    ----------
    n_hidden : int or "auto", default="auto"
        The units in each swarm's layer; "auto" is as in :class:`ELMRegressor`.
    n_swarms : int, default=10
    n_particles : int, default=10
        In each swarm.
    max_iter : int, default=10
    fitness : {"evidence", "training"}, default="evidence"
        Score a particle by its marginal likelihood, or by its training error.
    max_samples : int or None, default=2000
        The swarms see at most this many rows, drawn at random. The read-out sees all.
    activation, alpha, direct_links, scaling, random_state
        As in :class:`ELMRegressor`.

    Attributes
    ----------
    n_iter_ : int
    convergence_curve_ : array of shape (n_iterations,)
        The best fitness after each iteration, averaged over the swarms: minus the log
        evidence, or the mean squared error of the scaled target.
    n_hidden_, hidden_weights_, alpha_, n_features_in_, feature_names_in_
        As in :class:`ELMRegressor`; ``hidden_weights_`` stacks the swarms' layers.

    Examples
    --------
    >>> from sklearn.datasets import load_diabetes
    >>> from skgrey import PSOELMRegressor
    >>> X, y = load_diabetes(return_X_y=True)
    >>> model = PSOELMRegressor(random_state=0).fit(X[:37], y[:37])
    >>> round(model.score(X[37:], y[37:]), 1)
    0.3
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
        n_particles: int = 10,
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

    def _hidden_layer(self, sample: Sample, rng: np.random.Generator) -> Array:
        n_inputs = len(sample.inputs)
        self._check_search_size(n_inputs)
        fitness = self._fitness(self._subsample(sample, rng))

        def score(positions: Array) -> Array:
            layers = positions.reshape(-1, self.n_hidden_, n_inputs)
            return fitness(layers).reshape(self.n_swarms, self.n_particles)

        shape = (self.n_swarms, self.n_particles, self.n_hidden_ * n_inputs)
        best = self._follow(swarm(score, shape, self.max_iter, rng))
        return best.reshape(-1, n_inputs) * self._reach()

    def _check_search_size(self, n_inputs: int) -> None:
        n_units = self.n_swarms * self.n_hidden_
        n_weights = n_units * self.n_particles * n_inputs
        if n_units > MAX_HIDDEN or n_weights > MAX_WEIGHTS:
            raise ValueError(
                f"The swarms hold {n_units:,} hidden units and {n_weights:,} weights; "
                f"the limits are {MAX_HIDDEN:,} and {MAX_WEIGHTS:,}. Lower n_swarms, "
                "n_particles or n_hidden, or reduce X by PCA."
            )

    def _subsample(self, sample: Sample, rng: np.random.Generator) -> Sample:
        n_rows = len(sample.weights)
        if self.max_samples is None or n_rows <= self.max_samples:
            return sample
        return sample.take(rng.choice(n_rows, self.max_samples, replace=False))

    def _fitness(self, sample: Sample) -> Fitness:
        alpha = SEARCH_ALPHA if self.alpha == "auto" else float(self.alpha)
        links = self._links[:SEARCH_LINKS] @ sample.inputs[:-1]
        intercept = np.ones((int(self.direct_links), len(sample.weights)))
        penalties = [
            # The read-out divides the units by the root of their number; this does not.
            np.full(self.n_hidden_, alpha * self.n_hidden_),
            np.full(len(links), alpha),
            np.zeros(len(intercept)),
        ]
        return Fitness(
            sample.inputs * self._reach()[:, None],
            np.vstack([links, intercept, sample.targets]),
            n_targets=len(sample.targets),
            weights=sample.weights,
            activation=self.activation,
            penalties=np.concatenate(penalties),
            evidence=self.fitness == "evidence",
        )

    def _follow(self, search: Iterator[tuple[Array, Array]]) -> Array:
        """Run the search until it ends or a callback stops it; return its best."""
        best, scores = next(search)
        curve = []
        for _ in range(self.max_iter):
            task = self._callback_fit_ctx.subcontext("iteration")
            task.call_on_fit_task_begin(estimator=self)
            best, scores = next(search)
            curve.append(scores.mean())
            should_stop = task.call_on_fit_task_end(estimator=self)
            if should_stop:
                break
        self.n_iter_ = len(curve)
        self.convergence_curve_ = np.array(curve)
        return best
