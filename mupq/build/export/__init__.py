"""Schemes as a library for other people's firmware: one header, sources, CMake and an archive."""

from mupq.build.export.library import export

__all__ = ["export"]
