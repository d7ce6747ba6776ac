import numpy as np
import pandas as pd
import pytest
from helpers import panel_of, walk, yearly
from numpy.testing import assert_allclose
from sktime.transformations.compose import OptionalPassthrough

from skgrey import (
    DGM11,
    GM11,
    BufferOperator,
    GreyWarning,
)


def test_buffer_operators_by_hand():
    y = yearly([1, 4, 16])
    assert_allclose(BufferOperator().fit_transform(y), [7, 10, 16])
    assert_allclose(
        BufferOperator(mean="weighted").fit_transform(y), [57 / 6, 56 / 5, 16]
    )
    assert_allclose(BufferOperator(mean="geometric").fit_transform(y), [4, 8, 16])
    assert_allclose(BufferOperator("strengthening").fit_transform(y), [1 / 7, 1.6, 16])
    assert_allclose(
        BufferOperator().fit_transform(panel_of(a=y, b=y[1:]).to_frame("v"))["v"],
        [7, 10, 16, 10, 16],
    )
    with pytest.raises(ValueError, match=r"0\.0 at 2013"):
        BufferOperator("strengthening").fit_transform(y - 1)


def test_buffer_operators_read_a_yearbook():
    y = pd.Series([16, 4, 1], ["2015年", "2014年", "2013年"])
    assert BufferOperator().fit_transform(y).to_dict() == {2013: 7, 2014: 10, 2015: 16}
    assert_allclose(np.ravel(BufferOperator().fit_transform([1, 4, 16])), [7, 10, 16])


def test_buffer_operators_take_a_panel_as_a_series():
    y = panel_of(b=yearly([1, 4, 16]), a=yearly([2, 4]))
    buffered = BufferOperator().fit_transform(y)
    assert buffered.index.equals(y.index)
    assert_allclose(buffered, [7, 10, 16, 3, 4])


def test_a_buffer_before_a_choice_of_our_models_keeps_honest_intervals():
    y = yearly(walk(12))
    plain = (BufferOperator() * GM11()).fit(y).predict_interval([1])
    chosen = (BufferOperator() * (GM11() | DGM11())).fit(y).predict_interval([1])
    assert_allclose(chosen, plain)
    with pytest.warns(GreyWarning, match="far too narrow"):
        OptionalPassthrough(BufferOperator()) * GM11()
