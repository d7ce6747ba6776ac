import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from skgrey.kernels.networks.repeats import count_distinct, merge_repeats


@pytest.mark.parametrize("order", ["C", "F"])
def test_merging_keeps_the_order_and_tells_targets_apart(order):
    X = np.array([[5, 0.0], [1, 2], [5, -0.0], [1, 2]], order=order)
    y = np.array([7.0, 8, 7, 9])
    X, y, weights = merge_repeats(X, y, np.array([1.0, 2, 3, 4]))
    assert_array_equal(X, [[5, 0], [1, 2], [1, 2]])
    assert_array_equal(y, [7, 8, 9])
    assert_array_equal(weights, [4, 2, 4])


@pytest.mark.parametrize(("gap", "count"), [(0, 2), (0.025, 2.25), (0.1, 3), (1, 3)])
def test_a_row_counts_by_its_distance_up_to_the_resolution(gap, count):
    rows = np.array([[[1, 1], [9, 9], [4, 4], [1, 1 + gap]]])
    counted = np.array([[True, True, False, True]])
    assert_allclose(count_distinct(rows, counted, np.array([[0.1]])), count)
