"""The forecasters that a user hands in to be compared."""

from collections.abc import Callable, Collection, Hashable, Mapping
from typing import Any

from skgrey.forecasting.base import BasePanelForecaster, native


def named_forecasters(
    forecasters: Any,
    reserved: Collection[str],
    label: Callable[[BasePanelForecaster], str],
) -> dict[Hashable, BasePanelForecaster]:
    """Check a dict, a list or one forecaster, and label those without a name."""
    given = (
        list(forecasters.items()) if isinstance(forecasters, Mapping) else forecasters
    )
    listed = given if isinstance(given, list | tuple) else [given]
    named: dict[Hashable, BasePanelForecaster] = {}
    for item in listed:
        method = native(item[1] if isinstance(item, tuple) else item)
        method.check_params()
        name = item[0] if isinstance(item, tuple) else label(method)
        if name in reserved or name in named:
            raise ValueError(
                f"The name {name!r} is taken, by another forecaster or by one of the "
                f"baselines {list(reserved)}. Give each forecaster a name of its own."
            )
        named[name] = method
    return named
