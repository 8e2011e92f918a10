"""The kinds of scheme. Each folder here is one, and gives its `KIND`."""

from importlib import import_module
from pkgutil import iter_modules

from mupq.model.kind import Kind

KINDS: dict[str, Kind] = {
    found.name: import_module(f"{__name__}.{found.name}").KIND for found in iter_modules(__path__)
}
DEFAULT_KIND = KINDS["kem"]
"""Of a stored result that names none, and of `pqcortex new`."""
