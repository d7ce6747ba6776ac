"""Values that can be read, but are seldom what the user meant."""

from collections.abc import Hashable

import numpy as np

from skgrey.exceptions import warn
from skgrey.kernels.gaps import blank_codes
from skgrey.kernels.restated import restates
from skgrey.panel._table import Table, plain

#: A copy under another name is looked for among this many columns of y.
_FIRST_COLUMNS = 10


def check_not_its_own_driver(target: Table, drivers: Table) -> None:
    """Refuse y itself among the drivers, and warn of it under another name."""
    if target.ids is None and drivers.ids is not None:
        return  # aligning them names the fault
    shared = [k for k in drivers.columns if isinstance(k, str) and k in target.columns]
    # Without a shared name to go by, the first id has to tell.
    rows = slice(None if shared else target.counts[0])
    owners = drivers.numbers_of(target)[target.owners[rows]]
    cells = drivers.lookup(owners, target.ticks[rows, None])[..., 0].T
    for name in shared:
        given = cells[[drivers.columns.get_loc(name)]]
        if restates(given, target.values[target.columns.get_loc(name)]).any():
            raise ValueError(_told_the_answer(name))
    for values in target.values[:_FIRST_COLUMNS, rows]:
        for name in drivers.columns[restates(cells, values)]:
            warn(_told_the_answer(plain(name)))


def _told_the_answer(name: Hashable) -> str:
    return (
        f"The column {name!r} of X is y itself, or is so but for a logarithm, and the "
        "model would be told the answer. Drop it from X, or use its earlier values "
        "with .shift(1)."
    )


def warn_of_blank_codes(table: Table, name: str) -> None:
    coded = blank_codes(table.values)
    if coded.any():
        column = int(coded.argmax())
        warn(
            f"The only negative value in the column {plain(table.columns[column])!r} "
            f"of {name} is {np.nanmin(table.values[column]):g}, and it was taken as "
            "data. If it stands for a blank, give it to pandas as na_values."
        )
