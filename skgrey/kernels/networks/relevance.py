"""The default network, in which swarms find how relevant each input is."""

import numpy as np
from scipy.sparse import eye_array

from skgrey._typing import Array
from skgrey.kernels.networks.activations import ACTIVATIONS
from skgrey.kernels.networks.encoders import BendingEncoder
from skgrey.kernels.networks.evidence import Evidence, Rows
from skgrey.kernels.networks.layer import Layer
from skgrey.kernels.networks.machine import Machine
from skgrey.kernels.networks.outputs import Outputs
from skgrey.kernels.networks.read_out import Prior
from skgrey.kernels.networks.space import Space, log_prior
from skgrey.kernels.networks.swarm import Search, swarm
from skgrey.kernels.networks.table import Options, Swarms, Table

#: The most rows that a swarm sees; its time grows with their cube.
SEARCH_ROWS = 200
#: A short search needs long steps.
MAX_VELOCITY = 0.6


class RelevanceNetwork:
    """Everything about the network but the swarms' positions."""

    def __init__(
        self, table: Table, options: Options, swarms: Swarms, rng: np.random.Generator
    ) -> None:
        self._table = table
        self._options = options
        self._activation = ACTIVATIONS[options.activation]
        self._encoder = BendingEncoder.fit(
            table.X, table.capped_weights, options.minmax
        )
        self._outputs = Outputs.bent(table)
        self.space = Space.draw(
            self._encoder(table.X).hidden[:-1],
            self._outputs.apply(table.y).T,
            (swarms.n_swarms, swarms.n_hidden),
            options.direct_links,
            rng,
        )

    def search(self, swarms: Swarms, rng: np.random.Generator) -> Search:
        """Maximise the evidence; on a large table, each swarm on rows of its own."""
        n_rows = min(swarms.max_rows or SEARCH_ROWS, SEARCH_ROWS)
        if len(self._table.y) <= n_rows:
            seen = [self._rows(self._table)] * swarms.n_swarms
        else:
            samples = (self._table.sample(n_rows, rng) for _ in range(swarms.n_swarms))
            seen = [self._rows(sample) for sample in samples]
        rows = Rows(*map(np.array, zip(*seen, strict=True)))
        score = Evidence(self.space, rows, self._activation)
        shape = (swarms.n_swarms, swarms.n_particles, self.space.n_dimensions)
        return swarm(score, shape, swarms.n_iter, rng, MAX_VELOCITY)

    def machine(self, positions: Array) -> Machine:
        """Fit one read-out to the networks at each swarm's position."""
        n_swarms, n_hidden, n_weights = self.space.directions.shape
        joint, scales, _ = self.space.candidates(positions, np.arange(n_swarms))
        weights = np.vstack([*joint, self.space.solo])
        links = eye_array(len(self.space.link_inputs), n_weights - 1)
        layer = Layer(self._encoder, weights, self._options.activation, links, True)

        # So a penalty means the same in every network.
        scales /= np.linalg.norm(scales, axis=1, keepdims=True)
        # The layer divides its units by the root of their number.
        scales[:, : n_hidden + len(self.space.solo)] *= np.sqrt(len(weights))
        if len(self._table.y) <= SEARCH_ROWS:
            priors = _apart(scales, n_hidden, log_prior(positions))
        else:
            priors = [_together(scales, n_hidden)]
        return Machine(layer, self._outputs, self._table, priors, self._options.alpha)

    def _rows(self, sample: Table) -> Rows:
        inputs = self._encoder(sample.X)
        solo = self._activation.units(self.space.solo, inputs.hidden)
        return Rows(
            inputs.hidden,
            fixed=np.vstack([solo, inputs.direct[self.space.link_inputs]]),
            outputs=self._outputs.apply(sample.y).T,
            weights=sample.weights[None],
            log_weights=self._outputs.log_weights(sample.y),
        )


def _apart(scales: Array, n_hidden: int, log_weights: Array) -> list[Prior]:
    """Keep the swarms' networks as rivals, since few rows cannot tell them apart."""
    n_swarms, n_columns = scales.shape
    own = np.arange(n_swarms * n_hidden).reshape(n_swarms, n_hidden)
    shared = own.size + np.arange(n_columns - n_hidden)
    return [
        Prior(np.append(columns, shared), sizes, log_weight)
        for columns, sizes, log_weight in zip(own, scales, log_weights, strict=True)
    ]


def _together(scales: Array, n_hidden: int) -> Prior:
    """Join the swarms' networks into one, since many rows can use all the units."""
    own, shared = np.split(scales / np.sqrt(len(scales)), [n_hidden], axis=1)
    sizes = np.append(own, np.linalg.norm(shared, axis=0))
    return Prior(np.arange(len(sizes)), sizes)
