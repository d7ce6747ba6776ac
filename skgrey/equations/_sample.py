"""What an equation is fitted to."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from skgrey._typing import Array


@dataclass(frozen=True, eq=False)
class Sample:
    """A batch of series and their drivers. Time is the last axis of every array.

    Examples
    --------
    >>> import numpy as np
    >>> from skgrey.equations import Sample
    >>> sample = Sample(np.array([[1.0, 3, 6]]))
    >>> sample.times, sample.increments
    (array([1., 2., 3.]), array([[2., 3.]]))
    """

    values: Array
    #: One array per driver. They start with the values and may go on after them.
    drivers: tuple[Array, ...] = ()

    @property
    def length(self) -> int:
        """The number of points, n."""
        return self.values.shape[-1]

    @property
    def times(self) -> Array:
        """The times k = 1..n."""
        return np.arange(1.0, self.length + 1)

    @property
    def increments(self) -> Array:
        """The change to each of the times k = 2..n."""
        return np.diff(self.values)

    def map(self, function: Callable[[Array], Array]) -> "Sample":
        """Apply a function to the values and to each driver."""
        return Sample(function(self.values), tuple(map(function, self.drivers)))
