"""The marginal likelihoods and posteriors against a Gaussian process written out."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from skgrey.kernels.networks.activations import ACTIVATIONS
from skgrey.kernels.networks.evidence import Evidence, Rows
from skgrey.kernels.networks.ridge import Ridge
from skgrey.kernels.networks.space import Space, log_prior


def log_evidence(design, y, noise, n_free):
    covariance = design @ design.T / noise + np.eye(len(y))
    misfit = n_free * np.log(y @ np.linalg.solve(covariance, y))
    return -(misfit + np.linalg.slogdet(covariance).logabsdet) / 2


@pytest.mark.parametrize("n_columns", [4, 30])
def test_ridge(n_columns):
    rng = np.random.default_rng(0)
    design = rng.normal(size=(12, n_columns))
    y = rng.normal(size=12)
    ridge = Ridge(design, y[:, None], np.array([0.3]), n_free=12, floor=0)
    gram = design.T @ design + 0.3 * np.eye(n_columns)
    assert_allclose(
        ridge.coef(np.ones((1, 1)))[:, 0], np.linalg.solve(gram, y @ design)
    )
    assert_allclose(ridge.log_evidence, log_evidence(design, y, 0.3, 12))


def test_each_particle_is_scored_by_its_own_network():
    rng = np.random.default_rng(0)
    inputs = np.vstack([rng.normal(size=(3, 15)), np.ones(15)])
    y = rng.normal(size=(1, 15))
    space = Space.draw(inputs[:-1], y, (2, 5), direct_links=True, rng=rng)
    fixed = np.vstack([np.tanh(space.solo @ inputs), inputs[:-1]])
    tables = (inputs, fixed, y, np.ones((1, 15)), np.zeros((1, 1)))
    rows = Rows(*(np.array([table, table]) for table in tables))
    positions = rng.uniform(-1, 1, (2, 3, space.n_dimensions))
    scores = Evidence(space, rows, ACTIVATIONS["tanh"])(positions)

    for swarm, particle in np.ndindex(2, 3):
        position = positions[swarm, particle]
        weights, scales, noise = space.candidates(position[None], np.array([swarm]))
        design = np.vstack([np.tanh(weights[0] @ inputs), fixed]).T * scales
        centred = design - design.mean(axis=0)
        expected = log_evidence(centred, y[0] - y.mean(), noise.item() ** 2, 14)
        assert -scores[swarm, particle] == pytest.approx(expected + log_prior(position))
