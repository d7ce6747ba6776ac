"""Values that can be read, but are seldom what the user meant."""

import numpy as np

from skgrey.exceptions import warn
from skgrey.kernels.gaps import blank_codes
from skgrey.kernels.restated import restates
from skgrey.panel._table import Table, plain

#: A copy of the target is looked for among this many columns of y.
_FIRST_COLUMNS = 10


def check_not_its_own_driver(target: Table, drivers: Table) -> None:
    """Refuse y itself among the drivers, and warn of it in a disguise."""
    if target.ids is None and drivers.ids is not None:
        return  # aligning them names the fault
    # A slip of this kind concerns every id, so the first one tells.
    n_rows = target.counts[0]
    owner = drivers.numbers_of(target)[:1]
    cells = drivers.lookup(owner, target.ticks[None, :n_rows])[0]
    names = target.columns[:_FIRST_COLUMNS]
    for name, values in zip(names, target.values[:, :n_rows], strict=False):
        for position in np.flatnonzero(restates(cells, values)):
            label = plain(drivers.columns[position])
            message = (
                f"The column {label!r} of X is y itself, or is so but for a logarithm, "
                "and the model would be told the answer. Drop it from X, or use its "
                "earlier values with .shift(1)."
            )
            if isinstance(label, str) and label == name:
                raise ValueError(message)
            warn(message)


def warn_of_blank_codes(table: Table, name: str) -> None:
    coded = blank_codes(table.values)
    if coded.any():
        column = int(coded.argmax())
        warn(
            f"The only negative value in the column {plain(table.columns[column])!r} "
            f"of {name} is {np.nanmin(table.values[column]):g}, and it was taken as "
            "data. If it stands for a blank, give it to pandas as na_values."
        )
