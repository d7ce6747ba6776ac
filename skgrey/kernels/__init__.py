"""Batched numerics on plain arrays.

Time is the last axis and leading axes are a batch. Series are short and batches
long, so kernels keep arrays in Fortran order: NumPy's inner loops then run across
the batch, several times faster than along a dozen points.

Kernels never raise for one bad series. They return NaN or infinity for it, and the
estimator, which silences NumPy's warnings around them, decides what to do.
"""
