"""Declaring the settings of an equation."""

from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, dataclass_transform

import numpy as np

from skgrey._checks import check
from skgrey._typing import Array


@dataclass(frozen=True)
class Search:
    """How ``"auto"`` searches a setting: on a grid, then halving its way nearer.

    Examples
    --------
    >>> from skgrey.equations import Search
    >>> Search(usual=1, grid=(0.5, 1.5), step=0.25, low=0, high=2).usual
    1
    """

    #: The value that stays unless another is clearly better.
    usual: float
    grid: tuple[float, ...]
    #: The first distance tried on either side of the best value.
    step: float
    low: float
    high: float
    #: Settings are searched one after another, the lowest turn first.
    turn: int = 0


def setting(default: Any, *allowed: object, search: Search | None = None) -> Any:
    """Declare a setting in the body of an equation.

    Parameters
    ----------
    default : object
    *allowed : Number, type or object
        The ranges, the types and the single values that it may take.
    search : Search, optional
        Allows ``"auto"`` too.

    Examples
    --------
    >>> from skgrey.equations import Continuous, Number, setting
    >>> class Damped(Continuous):
    ...     damping: float = setting(1.0, Number(0, 1))
    >>> Damped(damping=0.9).settings()["damping"]
    0.9
    """
    options = (*allowed, "auto") if search else allowed
    return field(default=default, metadata={"allowed": options, "search": search})


@dataclass_transform(kw_only_default=True, frozen_default=True)
@dataclass(frozen=True, kw_only=True, repr=False)
class HasSettings:
    """An immutable object whose subclasses declare their fields in their bodies.

    A searched setting holds one value per series, as an array of shape ``(..., 1)``.
    """

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True, repr=False)(cls)

    def __repr__(self) -> str:
        changed = [
            f"{own.name}={getattr(self, own.name)!r}"
            for own in fields(self)
            if repr(getattr(self, own.name)) != repr(own.default)
        ]
        return f"{type(self).__name__}({', '.join(changed)})"

    def settings(self) -> dict[str, Any]:
        """Return the declared settings by name."""
        declared = (own.name for own in fields(self) if own.metadata)
        return {name: getattr(self, name) for name in declared}

    def defaults(self) -> dict[str, Any]:
        """Return the value that each setting has unless it is given."""
        return {own.name: own.default for own in fields(self) if own.metadata}

    def with_settings(self, **values: Any) -> Self:
        """Return a copy with other settings. An unknown one is an error."""
        known = self.settings()
        for name in values.keys() - known.keys():
            raise ValueError(
                f"{type(self).__name__} has no setting {name!r}; it has {list(known)}."
            )
        return replace(self, **values)

    def check_settings(self) -> None:
        """Raise if a setting has a value that it does not allow."""
        for own in fields(self):
            if own.metadata:
                check(own.name, getattr(self, own.name), *own.metadata["allowed"])

    def searches(self) -> dict[str, Search]:
        """Return the searches of the settings that are ``"auto"``, in their turns."""
        wanted = {
            own.name: own.metadata["search"]
            for own in fields(self)
            if own.metadata.get("search") and isinstance(getattr(self, own.name), str)
        }
        return dict(sorted(wanted.items(), key=lambda item: item[1].turn))

    def take(self, index: Array | tuple[slice, None]) -> Self:
        """Index whatever differs from series to series."""
        values = vars(self).items()
        arrays = {k: v[index] for k, v in values if isinstance(v, np.ndarray)}
        return replace(self, **arrays) if arrays else self
