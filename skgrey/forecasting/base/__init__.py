"""What every forecaster shares."""

from skgrey.forecasting.base._automatic import automatic_fit
from skgrey.forecasting.base._baselines import Baselines
from skgrey.forecasting.base._batch_fit import BatchFit, Remark, of_row
from skgrey.forecasting.base._bounds import Bounds, Domain, read_domain
from skgrey.forecasting.base._distribution import MeanSpread, Spread
from skgrey.forecasting.base._docs import document
from skgrey.forecasting.base._driver_values import DriverValues
from skgrey.forecasting.base._explaining import Case, derived, numbered
from skgrey.forecasting.base._fallback import guard
from skgrey.forecasting.base._folds import Folds
from skgrey.forecasting.base._forecaster import BasePanelForecaster
from skgrey.forecasting.base._foreign import ForeignForecaster, native
from skgrey.forecasting.base._foreign_traits import takes_drivers
from skgrey.forecasting.base._growth import GrowthFit
from skgrey.forecasting.base._horizon import read_steps
from skgrey.forecasting.base._method import Method
from skgrey.forecasting.base._needs import Needs
from skgrey.forecasting.base._panel_fit import PanelFit, Points
from skgrey.forecasting.base._prediction import predict_panel
from skgrey.forecasting.base._results import Results, future_ticks
from skgrey.forecasting.base._shared_seasons import shared_seasons
from skgrey.forecasting.base._uneven import UnevenFit

__all__ = [
    "BasePanelForecaster",
    "Baselines",
    "BatchFit",
    "Bounds",
    "Case",
    "Domain",
    "DriverValues",
    "Folds",
    "ForeignForecaster",
    "GrowthFit",
    "MeanSpread",
    "Method",
    "Needs",
    "PanelFit",
    "Points",
    "Remark",
    "Results",
    "Spread",
    "UnevenFit",
    "automatic_fit",
    "derived",
    "document",
    "future_ticks",
    "guard",
    "native",
    "numbered",
    "of_row",
    "predict_panel",
    "read_domain",
    "read_steps",
    "shared_seasons",
    "takes_drivers",
]
