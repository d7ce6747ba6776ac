"""The sections that show a forecaster's working."""
