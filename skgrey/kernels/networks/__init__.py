"""Extreme learning machines, particle swarms and combining networks."""
