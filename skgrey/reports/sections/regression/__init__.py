"""The sections of a comparison of regressors."""
