"""Parameter descriptions that several forecasters share."""

import re
from inspect import cleandoc
from typing import TypeVar

T = TypeVar("T")

_FRAGMENTS = {
    "accumulation": """
        order : float or "auto", default=1
            The order of accumulation, from 0 to 3. A fraction gives the fractional
            model (FGM).
        accumulation : {"binomial", "conformable", "hausdorff", "damped"}
            The kind of accumulation, of which ``order`` is the parameter. At order 1
            each is the running sum. The default is "binomial".
        discount : float or "auto", default=1
            Below 1, new information has priority: ``X(k) = discount X(k-1) + x(k)``.
        """,
    "background": """
        background : float or "auto", default=0.5
            The weight w in ``z(k) = w X(k) + (1 - w) X(k-1)``.
        """,
    "initial": """
        initial : {"first", "last", "least_squares"} or float, default="first"
            The accumulated curve passes through the first point, through the newest,
            or as near to all of them as it can. A number gives X(1) in a linear model.
        """,
    "response": """
        response : {"continuous", "recursion"}, default="continuous"
            Solve the differential equation, or iterate the regression.
        """,
    "window_shift": """
        window : int, optional
            Fit the last ``window`` points only, and refit after appending each
            forecast (the metabolic model). Fitted values after the first window are
            one-step predictions.
        shift : float, "ratio" or "auto", default="auto"
            A constant that is added before fitting and removed afterwards. "auto" adds
            none, and "ratio" the smallest that passes the level-ratio test. Under both,
            a degenerate curve gives way to the automatic forecast, with a warning. A
            number, such as 0, gives the raw numbers whatever they are.
        """,
    "spacing": """
        spacing : {"auto", "fill", "actual"}, default="auto"
            Fill the gaps of a regular series, or use the actual times, at any of which
            it can then forecast. "auto" fills unless over a third would be filled.
        """,
    "fallback": """
        fallback : bool, default=True
            Let a degenerate curve give way to the automatic forecast, with a warning.
        """,
    "lags": """
        max_lag : int, default=5
            The largest lag searched. It is lowered if the data is too short for it.
        driver_forecaster : sktime forecaster, optional
            Forecasts whatever later driver values are not given. Without it, they are
            an error, and held-out forecasts take the drivers as known.
        """,
    "output": """
        domain : pair of float, optional
            The lowest and highest possible values, such as (0, 100); None leaves a
            side open. Data outside is an error; forecasts and intervals stay inside.
        nonnegative : bool, default=True
            Unless ``domain`` has a lowest value, keep the output at or above zero if
            the series was never negative, and warn when that changes a forecast.
        errors : {"raise", "nan"}, default="raise"
            Whether a series that cannot be forecast is an error, or gives NaN for
            itself alone.
        """,
}


def document(cls: type[T]) -> type[T]:
    """Replace each ``%(name)s`` line of a class docstring with that fragment."""
    if cls.__doc__:
        text = cleandoc(cls.__doc__)
        cls.__doc__ = re.sub(
            r"%\((\w+)\)s", lambda m: cleandoc(_FRAGMENTS[m[1]]).strip(), text
        )
    return cls
