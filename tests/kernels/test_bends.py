import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import skew

from skgrey.kernels.networks.bends import MAX_SKEW, TARGET_CURVATURES, Bends

VALUES = np.random.default_rng(0).lognormal(size=(50, 1))
COPIES = VALUES.repeat(len(TARGET_CURVATURES), axis=1)


def test_undo_reverses_apply_for_a_tail_on_either_side():
    for sign in 1, -1:
        bends = Bends.of_targets(sign * VALUES)
        assert_allclose(bends.undo(bends.apply(sign * COPIES)), sign * COPIES)


def test_the_slope_against_finite_differences():
    bends = Bends.of_targets(VALUES)
    slopes = (bends.apply(COPIES + 1e-8) - bends.apply(COPIES)) / 1e-8 * np.ptp(VALUES)
    assert_allclose(bends.log_slope(COPIES), np.log(slopes).mean(axis=0), atol=1e-5)


def test_only_skewed_inputs_of_several_values_are_bent():
    X = np.c_[VALUES, np.arange(50), np.arange(50) < 3, np.ones(50)]
    bends = Bends.of_inputs(X)
    assert_array_equal(bends.curvature > 0, [True, False, False, False])
    assert 0 < skew(bends.apply(X)[:, 0]) <= MAX_SKEW
