"""The package's own warning and error."""

import inspect
import warnings

_LIBRARIES = ("skgrey.", "sktime.")


class GreyWarning(UserWarning):
    """The data or the textbook solution needed a repair, which the message names.

    Examples
    --------
    >>> import warnings
    >>> from skgrey import GreyWarning
    >>> with warnings.catch_warnings(action="ignore", category=GreyWarning):
    ...     pass  # repairs made here are reported by summary() only
    """


class DataTypeError(TypeError, ValueError):
    """The data holds something other than numbers.

    sktime expects a TypeError for this and scikit-learn a ValueError.
    """


def warn(message: str) -> None:
    """Issue a GreyWarning that points at the caller's own line."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith(_LIBRARIES):
        frame = frame.f_back
        level += 1
    warnings.warn(message, GreyWarning, stacklevel=level)
