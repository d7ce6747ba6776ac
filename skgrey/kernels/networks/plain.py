"""The textbook network, whose hidden weights are drawn or searched one by one."""

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.networks.encoders import PlainEncoder
from skgrey.kernels.networks.fitness import Fitness
from skgrey.kernels.networks.layer import Layer
from skgrey.kernels.networks.machine import Machine
from skgrey.kernels.networks.outputs import Outputs
from skgrey.kernels.networks.read_out import Prior
from skgrey.kernels.networks.scaling import Scaling
from skgrey.kernels.networks.swarm import Search, swarm
from skgrey.kernels.networks.table import Options, Swarms, Table

# These were chosen on the tuning tables of benchmarks/tables.py.
BIAS_RANGE = 2.0
#: The size of the direct links' prior, relative to the hidden layer's.
LINK_SCALE = 0.3
#: The penalty under which particles are scored when none is given.
SEARCH_ALPHA = 0.2
#: The search sees only this many of the direct links, the largest.
SEARCH_LINKS = 30


class PlainNetwork:
    """Everything about the network but its hidden weights."""

    def __init__(self, table: Table, options: Options) -> None:
        self._table = table
        self._options = options
        #: The largest hidden weight on each input, and then the largest bias.
        self.reach = np.ones(table.X.shape[1] + 1)
        if options.minmax:
            scaling = Scaling.minmax(table.X)
        else:
            scaling = Scaling.standard(table.X, table.capped_weights)
            self.reach[:-1] = np.sqrt(3 / scaling.n_varying)  # sums of variance 1
            self.reach[-1] = BIAS_RANGE
        self._encoder = PlainEncoder(scaling)
        # Without direct links there is no intercept to restore a mean.
        self._outputs = Outputs.plain(table, centred=options.direct_links)
        self._links = self._link_axes(scaling)

    def search(
        self, swarms: Swarms, rng: np.random.Generator, evidence: bool
    ) -> Search:
        """Search ``(unit, input)`` hidden weights, by evidence or by training error."""
        sample = self._table.sample(swarms.max_rows, rng)
        fitness = self._fitness(sample, swarms.n_hidden, evidence)

        def score(positions: Array) -> Array:
            layers = positions.reshape(-1, swarms.n_hidden, len(self.reach))
            return fitness(layers).reshape(positions.shape[:2])

        shape = (swarms.n_swarms, swarms.n_particles, swarms.n_hidden * len(self.reach))
        for best, scores in swarm(score, shape, swarms.n_iter, rng):
            yield best.reshape(-1, len(self.reach)) * self.reach, scores

    def machine(self, weights: Array) -> Machine:
        """Fit the read-out of ``(unit, input)`` hidden weights."""
        activation, alpha, direct_links, _ = self._options
        layer = Layer(self._encoder, weights, activation, self._links, direct_links)
        all_alike = Prior.of(np.ones(len(weights) + len(self._links)))
        return Machine(layer, self._outputs, self._table, [all_alike], alpha)

    def _link_axes(self, scaling: Scaling) -> Array:
        """Return the inputs' principal axes, largest first.

        Ridge regression is the same on them, and there are never more than rows.
        """
        n_rows, n_features = self._table.X.shape
        if not self._options.direct_links:
            return np.empty((0, n_features))
        weighted = scaling.apply(self._table.X).T
        weighted *= np.sqrt(self._table.weights)
        # Both have the same axes, and the smaller is quicker to factorise.
        smaller = weighted @ weighted.T if n_features < n_rows else weighted
        axes = np.linalg.svd(smaller, full_matrices=False).U.T
        return axes * LINK_SCALE / np.sqrt(scaling.n_varying)

    def _fitness(self, sample: Table, n_hidden: int, evidence: bool) -> Fitness:
        alpha = SEARCH_ALPHA if self._options.alpha is None else self._options.alpha
        inputs = self._encoder(sample.X)
        links = self._links[:SEARCH_LINKS] @ inputs.direct
        intercept = np.ones((int(self._options.direct_links), len(sample.y)))
        penalties = [
            # The read-out divides the units by the root of their number; this does not.
            np.full(n_hidden, alpha * n_hidden),
            np.full(len(links), alpha),
            np.zeros(len(intercept)),
        ]
        return Fitness(
            inputs.hidden * self.reach[:, None],
            np.vstack([links, intercept, self._outputs.apply(sample.y).T]),
            n_targets=sample.y.shape[1],
            weights=sample.weights,
            activation=self._options.activation,
            penalties=np.concatenate(penalties),
            evidence=evidence,
        )
