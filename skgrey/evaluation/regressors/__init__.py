"""The comparison of regressors on held-out cases."""
