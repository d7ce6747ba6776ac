"""Parameter checks whose messages say what is allowed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from math import inf, isfinite
from numbers import Integral, Real
from typing import Any

import numpy as np

from skgrey._typing import Array


@dataclass(frozen=True)
class Number:
    """Finite numbers from ``low`` to ``high``, both included."""

    low: float = -inf
    high: float = inf

    def accepts(self, value: Any) -> bool:
        return (
            isinstance(value, Real)
            and not isinstance(value, bool)
            and self.low <= float(value) <= self.high
            and isfinite(value)
        )

    def __repr__(self) -> str:
        kind = "a whole number" if isinstance(self, Whole) else "a number"
        if self.high < inf:
            return f"{kind} from {self.low:,} to {self.high:,}"
        return f"{kind} of at least {self.low:,}" if self.low > -inf else kind


class Whole(Number):
    """Integers from ``low`` to ``high``, both included."""

    def accepts(self, value: Any) -> bool:
        return isinstance(value, Integral) and super().accepts(value)


def check(name: str, value: Any, *allowed: Any) -> None:
    """Raise unless the value is one of the options or within one of the ranges."""
    for option in allowed:
        if isinstance(option, Number):
            if option.accepts(value):
                return
        elif isinstance(option, type):
            if isinstance(value, option):
                return
        elif not getattr(value, "shape", ()) and value == option:
            return
    options = " or ".join(getattr(own, "__name__", repr(own)) for own in allowed)
    raise ValueError(f"{name} must be {options}; got {value!r}.")


def check_params(owner: Any, rules: dict[str, tuple[Any, ...]]) -> None:
    """Check each of an estimator's parameters that has a rule."""
    for name, allowed in rules.items():
        if hasattr(owner, name):
            check(name, getattr(owner, name), *allowed)


@contextmanager
def unchanged_on_error(estimator: Any) -> Iterator[None]:
    """Put an estimator's attributes back if the block fails."""
    saved = dict(vars(estimator))
    try:
        yield
    except BaseException:
        _restore(estimator, saved)
        raise


@contextmanager
def on_trial(estimator: Any) -> Iterator[None]:
    """Put an estimator's attributes back after the block, whatever happens in it."""
    saved = dict(vars(estimator))
    try:
        yield
    finally:
        _restore(estimator, saved)


def _restore(estimator: Any, saved: dict[str, Any]) -> None:
    vars(estimator).clear()
    vars(estimator).update(saved)


def with_default(
    params: dict[str, Any], name: str, current: object, default: Callable[[], object]
) -> dict[str, Any]:
    """Add a default part to the parameters, if they set one of that part's own."""
    nested = any(key.startswith(f"{name}__") for key in params)
    return {name: default()} | params if nested and current is None else params


def probabilities(name: str, given: Any) -> Array:
    """Return one or more probabilities as an array."""
    for value in np.ravel(given).tolist() or [given]:
        check(name, value, Number(1e-6, 1 - 1e-6))
    return np.ravel(given)
