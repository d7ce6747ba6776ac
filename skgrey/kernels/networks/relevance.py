"""The default network, in which swarms find how relevant each input is.

A relevance per input cannot express a curve along a sum of many inputs. So a second
set of swarms steers further units weight by weight, and the read-out may add those.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import eye_array

from skgrey._typing import Array
from skgrey.kernels.networks.activations import ACTIVATIONS
from skgrey.kernels.networks.encoders import BendingEncoder
from skgrey.kernels.networks.evidence import Evidence, Rows
from skgrey.kernels.networks.layer import Layer
from skgrey.kernels.networks.machine import Machine
from skgrey.kernels.networks.outputs import Outputs
from skgrey.kernels.networks.plain import PlainNetwork
from skgrey.kernels.networks.read_out import Prior
from skgrey.kernels.networks.rivals import rivals
from skgrey.kernels.networks.space import Space, log_prior
from skgrey.kernels.networks.swarm import swarm
from skgrey.kernels.networks.table import Options, Swarms, Table

#: The most rows on which relevance is searched; the time grows with their cube.
SEARCH_ROWS = 200
#: A short search needs long steps.
MAX_VELOCITY = 0.6


class Found(NamedTuple):
    """The best that the swarms have found."""

    #: The ``(swarm, dimension)`` positions in the space of relevance.
    positions: Array
    #: The ``(unit, input)`` weights of the steered units.
    steered: Array


class RelevanceNetwork:
    """Everything about the network but what the swarms find."""

    def __init__(
        self, table: Table, options: Options, swarms: Swarms, rng: np.random.Generator
    ) -> None:
        self._table = table
        self._options = options
        self._swarms = swarms
        self._rng = rng
        self._activation = ACTIVATIONS[options.activation]
        self._encoder = BendingEncoder.fit(
            table.X, table.capped_weights, options.minmax
        )
        self._outputs = Outputs.bent(table)
        inputs = self._encoder(table.X).hidden[:-1]
        self._space = Space.draw(
            inputs,
            self._outputs.apply(table.y).T,
            (swarms.n_swarms, swarms.n_hidden),
            options.direct_links,
            rng,
        )
        self._steering = PlainNetwork(
            table._replace(X=inputs.T), options._replace(alpha=None, direct_links=True)
        )

    def unsearched(self) -> Found:
        """Return the usual settings, and no steered units."""
        positions = np.zeros((self._swarms.n_swarms, self._space.n_dimensions))
        return Found(positions, np.empty((0, len(self._steering.reach))))

    def search(self) -> Iterator[tuple[Found, Array]]:
        """Move both sets of swarms in step, and yield the first set's scores."""
        n_swarms, _, n_particles, n_iter, _ = self._swarms
        score = Evidence(self._space, self._rows_of_swarms(), self._activation)
        shape = (n_swarms, n_particles, self._space.n_dimensions)
        relevance = swarm(score, shape, n_iter, self._rng, MAX_VELOCITY)
        steering = self._steering.search(self._swarms, self._rng, evidence=True)
        for (positions, scores), (steered, _) in zip(relevance, steering, strict=True):
            yield Found(positions, steered), scores

    def machine(self, found: Found) -> Machine:
        """Fit one read-out to all the swarms' networks."""
        swarms = np.arange(self._swarms.n_swarms)
        joint, scales, _ = self._space.candidates(found.positions, swarms)
        weights = np.vstack([*joint, found.steered, self._space.solo])
        links = eye_array(len(self._space.link_inputs), self._table.X.shape[1])
        layer = Layer(self._encoder, weights, self._options.activation, links, True)

        sizes, log_weights = rivals(
            scales,
            log_prior(found.positions),
            n_hidden=self._swarms.n_hidden,
            n_steered=len(found.steered),
            n_rows=len(self._table.y),
        )
        # The layer divides its units by the root of their number.
        sizes[:, : len(weights)] *= np.sqrt(len(weights))
        priors = list(map(Prior.of, sizes, log_weights))
        return Machine(layer, self._outputs, self._table, priors, self._options.alpha)

    def _rows_of_swarms(self) -> Rows:
        """Give each swarm the whole table, or rows of its own from a large one."""
        n_swarms = self._swarms.n_swarms
        n_rows = min(self._swarms.max_rows or SEARCH_ROWS, SEARCH_ROWS)
        if len(self._table.y) <= n_rows:
            seen = [self._rows(self._table)] * n_swarms
        else:
            samples = (self._table.sample(n_rows, self._rng) for _ in range(n_swarms))
            seen = [self._rows(sample) for sample in samples]
        return Rows(*map(np.array, zip(*seen, strict=True)))

    def _rows(self, sample: Table) -> Rows:
        inputs = self._encoder(sample.X)
        solo = self._activation.units(self._space.solo, inputs.hidden)
        return Rows(
            inputs.hidden,
            fixed=np.vstack([solo, inputs.direct[self._space.link_inputs]]),
            outputs=self._outputs.apply(sample.y).T,
            weights=sample.weights[None],
            log_weights=self._outputs.log_weights(sample.y),
        )
