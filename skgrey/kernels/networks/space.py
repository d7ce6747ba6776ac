"""What the default swarms search: how much each input, and each kind of unit, counts.

A network has joint units, which see all inputs, solo units, which see one, and direct
links. A position holds a relevance for each input, and then the SETTINGS. The units'
directions stay random, so a position is short and a small swarm can improve it.
The constants were chosen on the tuning tables of benchmarks/tables.py.
"""

from typing import NamedTuple, Self

import numpy as np

from skgrey._typing import Array
from skgrey.kernels.arrays import ratio

#: At the position 0: the size of the links, of the solo units and of the joint units;
#: the joint units' steepness; the noise; and the trust in an input's correlation.
SETTINGS = np.array([0.4, 0.5, 0.6, 1.6, 0.2, 0.25])
#: At the positions -1 and 1, their logarithms are this much lower and higher.
SETTING_RANGES = np.array([1.5, 1.5, 1.5, 1.5, 2.0, 1.5])
#: Likewise for relevance, in the first swarm and in the last. So some swarms pick out
#: a few inputs, and others keep most.
RELEVANCE_RANGES = (5.0, 2.0)
#: The pull toward the position 0, as minus the log prior at -1 and 1.
RELEVANCE_PULL = 3.0
SETTING_PULL = 2.5

BIAS_RANGE = 2.0
#: An input's solo units, in standard deviations: seven steep ones and a gentle one.
SOLO_SLOPES = np.append(np.full(7, 1.8), 0.4)
SOLO_CENTRES = np.append(np.linspace(-2, 2, 7), 0)
#: Only this many inputs get solo units: those that correlate most with the target.
MAX_SOLO_INPUTS = 40


class Candidates(NamedTuple):
    """The networks at some positions."""

    #: The joint units' ``(position, unit, input)`` weights, ending in the biases.
    weights: Array
    #: The ``(position, column)`` sizes of the joint units, solo units and links.
    scales: Array
    noise: Array


class Space(NamedTuple):
    """The units that a position turns into a network. Weights end in the biases."""

    #: The ``(swarm, unit, input)`` weights of the joint units, before relevance.
    directions: Array
    #: The ``(unit, input)`` weights of the solo units, which all swarms share.
    solo: Array
    #: The input that each solo unit sees, and each link.
    solo_inputs: Array
    link_inputs: Array
    #: Each input's squared correlation with the targets, as a logarithm.
    promise: Array
    #: Each swarm's range of log relevance.
    ranges: Array

    @classmethod
    def draw(
        cls,
        inputs: Array,
        targets: Array,
        shape: tuple[int, int],
        direct_links: bool,
        rng: np.random.Generator,
    ) -> Self:
        """Draw ``(swarm, unit)`` joint units for ``(column, row)`` tables."""
        n_inputs = len(inputs)
        directions = rng.normal(size=(*shape, n_inputs + 1))
        directions[..., -1] = rng.uniform(-BIAS_RANGE, BIAS_RANGE, shape)

        promise = _promise(inputs, targets)
        chosen = np.sort(np.argsort(-promise)[:MAX_SOLO_INPUTS])
        solo_inputs = chosen.repeat(len(SOLO_SLOPES))
        solo = _solo_weights(inputs, chosen)
        link_inputs = np.arange(n_inputs if direct_links else 0)
        ranges = np.linspace(*RELEVANCE_RANGES, len(directions))
        return cls(directions, solo, solo_inputs, link_inputs, promise, ranges)

    @property
    def n_dimensions(self) -> int:
        return len(self.promise) + len(SETTINGS)

    def candidates(self, positions: Array, swarms: Array) -> Candidates:
        """Build the networks at ``(position, dimension)``, each in its given swarm."""
        n_inputs = len(self.promise)
        n_hidden = self.directions.shape[1]
        settings = SETTINGS * np.exp(SETTING_RANGES * positions[:, n_inputs:])
        link, solo, joint, steepness, noise, trust = settings.T[..., None]
        searched = self.ranges[swarms, None] * positions[:, :n_inputs]
        relevance = np.exp(searched + trust * self.promise)
        relevance /= np.sqrt(np.vecdot(relevance, relevance))[:, None]

        weights = self.directions[swarms]
        weights[..., :-1] *= (steepness * relevance)[:, None]
        scales = [
            joint.repeat(n_hidden, axis=1) / np.sqrt(n_hidden),
            solo * relevance[:, self.solo_inputs] / np.sqrt(len(SOLO_SLOPES)),
            link * relevance[:, self.link_inputs],
        ]
        return Candidates(weights, np.hstack(scales), noise)


def log_prior(positions: Array) -> Array:
    """Prefer equal relevance and the usual settings, unless the rows say otherwise."""
    pulls = np.full(positions.shape[-1], RELEVANCE_PULL)
    pulls[-len(SETTINGS) :] = SETTING_PULL
    return -np.square(positions) @ pulls


def _promise(inputs: Array, targets: Array) -> Array:
    n_rows = inputs.shape[1]
    covariances = inputs @ (targets.T - targets.mean(axis=1)) / n_rows
    correlations = ratio(covariances, np.outer(inputs.std(axis=1), targets.std(axis=1)))
    # A correlation within the noise tells nothing against an input.
    return np.log(np.square(correlations).mean(axis=1) + 1 / n_rows)


def _solo_weights(inputs: Array, chosen: Array) -> Array:
    """Spread solo units over the values of each chosen input."""
    means = inputs[chosen].mean(axis=1, keepdims=True)
    spreads = inputs[chosen].std(axis=1, keepdims=True)
    slopes = ratio(SOLO_SLOPES, spreads)
    centres = means + spreads * SOLO_CENTRES
    weights = np.zeros((*slopes.shape, len(inputs) + 1))
    weights[np.arange(len(chosen)), :, chosen] = slopes
    weights[..., -1] = -slopes * centres
    return weights.reshape(slopes.size, -1)
