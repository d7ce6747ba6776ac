"""Every kind of container as a DataFrame, and answers in the same kind."""

from typing import Any

import numpy as np
import pandas as pd
from sktime.datatypes import convert

from skgrey.exceptions import DataTypeError
from skgrey.panel.reading._columnar import Columnar, columnar_to_frame, is_columnar


def as_frame(data: Any, name: str) -> pd.DataFrame:
    """Return a series, table, list or array as a DataFrame.

    Parameters
    ----------
    data : pandas, polars, Arrow or NumPy container, or list
        The ids and the time of a polars or Arrow table become the index.
    name : str
        What to call the data in an error.

    Returns
    -------
    DataFrame

    Examples
    --------
    >>> as_frame([3, None], "y")
         0
    0  3.0
    1  NaN
    """
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series):
        return data.to_frame()
    if isinstance(data, list | tuple | range | np.ndarray) and len(data):
        return _numbers_as_frame(data, name)
    if is_columnar(data):
        return columnar_to_frame(data)
    raise DataTypeError(
        f"{name} is empty or has the unsupported type {type(data).__name__}. Pass a "
        "pandas Series or DataFrame indexed by time, a polars or Arrow table, or a "
        "list or array of numbers."
    )


def to_frame(data: Any, name: str) -> pd.DataFrame:
    """Do as :func:`as_frame`, and take sktime's formats for panels too.

    Examples
    --------
    >>> import numpy as np
    >>> to_frame(np.ones((2, 1, 3)), "y").index.levshape
    (2, 3)
    """
    if mtype := _panel_mtype(data):
        return convert(data, mtype, "pd-multiindex", "Panel")
    return as_frame(data, name)


def check_type(data: object, name: str) -> None:
    """Refuse what is no container of data, without reading its cells."""
    if isinstance(data, pd.Series | pd.DataFrame | np.ndarray) or is_columnar(data):
        return
    # sktime expects a TypeError for a flat list of text.
    if isinstance(data, list | tuple) and data and not isinstance(data[0], str):
        return
    as_frame(data, name)


class Container:
    """The kind of object that y came in.

    Parameters
    ----------
    y : anything that :func:`to_frame` takes

    Attributes
    ----------
    mtype : str or None
        sktime's name for a format of panels that is not a plain table.
    labelled : bool
        Whether the rows carry labels: a pandas index, or columns of ids and time.
    columnar : Columnar or None
        The details of a polars or Arrow container.

    Examples
    --------
    >>> import pandas as pd
    >>> Container([1, 2, 3]).restore(pd.DataFrame({0: [4.0, 5.0]}))
    array([4., 5.])
    """

    def __init__(self, y: Any) -> None:
        self.mtype = _panel_mtype(y)
        self.columnar = Columnar.of(y)
        if self.columnar:
            self.labelled = bool(self.columnar.keys)
            self.flat = self.columnar.flat
            self.name = self.columnar.name
        else:
            in_pandas = isinstance(y, pd.Series | pd.DataFrame)
            self.labelled = in_pandas or self.mtype == "df-list"
            self.flat = not self.mtype and np.ndim(y) == 1
            self.name = y.name if isinstance(y, pd.Series) else None

    @property
    def names_columns(self) -> bool:
        """Whether the columns have names of the user's own."""
        if self.flat:
            return self.name is not None
        return self.labelled or self.columnar is not None

    def pandas(self, frame: pd.DataFrame) -> pd.Series | pd.DataFrame:
        """Return a Series if y was one-dimensional, and else the frame."""
        return frame.iloc[:, 0].rename(self.name) if self.flat else frame

    def restore(self, frame: pd.DataFrame) -> Any:
        """Return the frame in y's own kind."""
        if self.mtype:
            return convert(frame, "pd-multiindex", self.mtype, "Panel")
        if self.columnar:
            return self.columnar.restore(frame)
        data = self.pandas(frame)
        return data if self.labelled else data.to_numpy(copy=True)


def _numbers_as_frame(data: object, name: str) -> pd.DataFrame:
    try:
        return pd.DataFrame(np.ma.asarray(data, dtype=float).filled(np.nan))
    except (TypeError, ValueError) as error:
        raise DataTypeError(
            f"{name} must hold one or more columns of numeric type: {error}. "
            "Correct that entry, or write None for a blank."
        ) from error


def _panel_mtype(data: object) -> str | None:
    """Name the sktime panel formats that are not plain tables."""
    if isinstance(data, np.ndarray) and data.ndim == 3:
        return "numpy3D"
    if isinstance(data, list) and data and isinstance(data[0], pd.DataFrame):
        return "df-list"
    if isinstance(data, pd.DataFrame) and data.size:
        return "nested_univ" if isinstance(data.iat[0, 0], pd.Series) else None
    return None
