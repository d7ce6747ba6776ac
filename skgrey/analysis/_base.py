"""What ranking and clustering share: reading tables and making reports."""

from collections.abc import Hashable
from typing import Any, Self

import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from skgrey._checks import check, unchanged_on_error
from skgrey.analysis._sheet import Sheet, is_table, read_new_rows, read_sheet
from skgrey.reports import Section, Summary
from skgrey.reports.sections import Wording, model_title
from skgrey.results import Model


class BaseCriteriaEstimator(TransformerMixin, BaseEstimator):
    """Reads a table of criteria, and hands it to ``_fit`` as a sheet."""

    def _named_criteria(self) -> list[Hashable]:
        """Return the columns that the parameters call criteria."""
        raise NotImplementedError

    def _fit(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def _sections(self, words: Wording) -> list[Section]:
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the scale and the weight of each criterion, and score the rows.

        Parameters
        ----------
        X : pandas, polars or Arrow table, or array of shape (n_rows, n_criteria)
            Columns of names, ids and years label the rows and are not scored.
        y : ignored

        Returns
        -------
        self
        """
        with unchanged_on_error(self):
            self._sheet = read_sheet(X, self._named_criteria())
            self._from_table = is_table(X)
            # The parameters may change before a report is asked for.
            self._model = " ".join(repr(self).split())
            self._match_columns(self._sheet, reset=True)
            self._fit(self._sheet)
        return self

    def summary(self, language: str = "en") -> Summary:
        """Report every step from the data to the result.

        Parameters
        ----------
        language : {"en", "zh"}, default="en"

        Returns
        -------
        Summary
        """
        check_is_fitted(self)
        check("language", language, "en", "zh")
        words = Wording(language)
        n_criteria, n_rows = self._sheet.values.shape
        title = words.say(
            "criteria_report",
            model=model_title(words, Model(type(self).__name__, {}, self._model)),
            n=n_rows,
            m=n_criteria,
        )
        return Summary(title, self._sections(words), language)

    def _read_new(self, X: Any) -> Sheet:
        check_is_fitted(self)
        sheet = read_new_rows(X, self._sheet)
        self._match_columns(sheet, reset=False)
        return sheet

    def _match_columns(self, sheet: Sheet, reset: bool) -> None:
        headings = pd.DataFrame(sheet.values.T[:1], columns=sheet.criteria)
        validate_data(self, headings, reset=reset, skip_check_array=True)

    def _shown(self, result: pd.Series | pd.DataFrame) -> Any:
        """Return a copy for the user, with labels if X had any."""
        labelled = self._from_table or self._sheet.labels
        return result.copy() if labelled else result.to_numpy(copy=True)
