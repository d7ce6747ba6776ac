"""Grey-system methods that compare series and do not forecast them."""

from skgrey.analysis._relational_grade import grey_relational_grade

__all__ = ["grey_relational_grade"]
