"""Grey-system methods that compare, rank and classify, and do not forecast."""

from skgrey.analysis._clustering import GreyClustering
from skgrey.analysis._ranking import GreyRelationalAnalysis
from skgrey.analysis._relational_grade import grey_relational_grade

__all__ = ["GreyClustering", "GreyRelationalAnalysis", "grey_relational_grade"]
