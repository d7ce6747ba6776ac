"""The sections of a comparison of forecasters."""
