"""Cortex-M4 multipliers for Z_q[x], q a power of two. docs/polymul.md explains the method."""
