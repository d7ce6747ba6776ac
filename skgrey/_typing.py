"""Type names shared by every layer."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]
#: One value for the whole batch, or one per series with shape ``(..., 1)``.
Setting = float | Array
#: Coefficients by name, each with shape ``(..., 1)``.
Coefficients = dict[str, Array]
