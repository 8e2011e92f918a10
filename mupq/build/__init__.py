"""From manifests to images: one Ninja graph for each target."""

from mupq.build.workshop import BuildError, Order, Workshop
from mupq.model.apps import App, Program

__all__ = ["App", "BuildError", "Order", "Program", "Workshop"]
