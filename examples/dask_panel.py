"""A partitioned Parquet panel and a grid search, spread over a Dask cluster.

Run ``python examples/dask_panel.py``; it needs ``dask[dataframe,distributed]``. The
cluster here is local. Give ``Client`` your scheduler's address to use a real one.
"""

from tempfile import TemporaryDirectory

import dask.dataframe as dd
import joblib
import pandas as pd
from distributed import Client, LocalCluster
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit

from skgrey import AutoGreyForecaster, ForecasterRegressor, GreyMarkovForecaster
from skgrey.datasets import load_highway_deaths, load_traffic_deaths


def forecast(rows):
    y = rows.set_index(["state", "year"])["deaths"]
    return AutoGreyForecaster().fit(y).predict(fh=3).reset_index()


def search():
    rate = load_highway_deaths()
    grid = GridSearchCV(
        ForecasterRegressor(GreyMarkovForecaster()),
        {"forecaster__n_states": [2, 3, 4]},
        cv=TimeSeriesSplit(3, test_size=1),
        scoring="neg_mean_absolute_error",
    )
    return pd.Series(
        grid.fit(rate.index.to_frame(), rate).cv_results_["mean_test_score"]
    )


if __name__ == "__main__":
    rows = load_traffic_deaths()["deaths"].reset_index()
    # The scheduler serves its status over HTTP even without a dashboard.
    private = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        TemporaryDirectory() as folder,
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs=private,
        ) as cluster,
        Client(cluster),
    ):
        # A series must lie whole within one partition, so partition by its id.
        rows.assign(part=pd.factorize(rows["state"])[0] % 4).to_parquet(
            folder, partition_cols=["part"]
        )
        panel = dd.read_parquet(folder, columns=list(rows), split_row_groups=False)
        forecasts = panel.map_partitions(
            forecast, meta=forecast(rows.head(7)).head(0)
        ).compute()
        with joblib.parallel_config(backend="dask", n_jobs=-1):
            scores = search()

    forecasts = forecasts.sort_values(["state", "year"], ignore_index=True)
    pd.testing.assert_frame_equal(
        forecasts, forecast(rows), check_dtype=False, rtol=1e-12
    )
    pd.testing.assert_series_equal(scores, search(), rtol=1e-12)
    print(forecasts.head(6), "Both results equal those of a single process.", sep="\n")
