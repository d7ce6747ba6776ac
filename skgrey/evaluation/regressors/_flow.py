"""Following the cases, and the names of their columns, through a model's steps."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.compose import ColumnTransformer
from sklearn.decomposition import PCA
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.utils import _safe_indexing  # public, in spite of its name

from skgrey._typing import Array


@dataclass(frozen=True, eq=False)
class Flow:
    """All cases, as some step of a model receives them."""

    rows: Any
    names: list[Hashable]

    def through(self, *steps: Any) -> "Flow":
        flow = self
        for step in steps:
            rows = step.transform(flow.rows.copy())  # a step may work in place
            flow = Flow(rows, _names_after(step, flow, rows.shape[1]))
        return flow

    def dense(self) -> Array:
        rows = self.rows.toarray() if issparse(self.rows) else self.rows
        return np.array(rows, dtype=float)

    def branches(self, step: Any) -> Iterator[tuple[Any, "Flow"]]:
        """Yield the transformers that a step runs side by side, with their inputs."""
        if isinstance(step, FeatureUnion):
            yield from ((branch, self) for _, branch in step.transformer_list)
        if not isinstance(step, ColumnTransformer):
            return
        headings = getattr(self.rows, "columns", None)
        names = pd.DataFrame([self.names], columns=headings, dtype=object)
        for name, branch, columns in step.transformers_:
            outputs = step.output_indices_[name]
            # A branch without outputs may be unfitted, and one column is not a table.
            if outputs.stop > outputs.start and not np.isscalar(columns):
                rows = _safe_indexing(self.rows, columns, axis=1)
                own = _safe_indexing(names, columns, axis=1).iloc[0]
                yield branch, Flow(rows, own.tolist())


def active_steps(pipeline: Pipeline) -> list[Any]:
    return [step for _, step in pipeline.steps if step not in (None, "passthrough")]


def _names_after(step: Any, flow: Flow, n_columns: int) -> list[Hashable]:
    """Name a step's outputs, by the user's own names as far as they still apply."""
    if isinstance(step, PCA):
        return [f"Z{number + 1}" for number in range(n_columns)]
    if isinstance(step, Pipeline):
        return flow.through(*active_steps(step)).names
    if isinstance(getattr(step, "func", None), np.ufunc):
        return flow.names
    if isinstance(step, ColumnTransformer):
        outputs = (given.through(branch) for branch, given in flow.branches(step))
        names = [name for own in outputs for name in own.names]
        if len(set(names)) == len(names) == n_columns:
            return names
    try:
        return list(step.get_feature_names_out(list(map(str, flow.names))))
    except (AttributeError, ValueError):
        return [f"u{number + 1}" for number in range(n_columns)]
