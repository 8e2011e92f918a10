"""Implementations that call another set's API, as `uses` in a manifest asks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from mupq.errors import suggest
from mupq.model.schemes import Implementation


def resolve(
    items: Sequence[Implementation], earlier: Sequence[Implementation]
) -> list[Implementation]:
    """`items` with their `uses` filled in. Only a manifest's implementation can be used, so a
    drop-in that takes over a set's name changes nothing that is built on it."""
    known = {
        str(item): item for item in (*earlier, *items) if item.scheme.family and not item.drop_in
    }
    return [_resolved(item, known) if item.asks_for else item for item in items]


def _resolved(item: Implementation, known: dict[str, Implementation]) -> Implementation:
    uses, needs = [], item.needs
    for alias, word in item.asks_for:
        name = word if "/" in word else f"{word}/{item.name}"
        used = known.get(name) or known.get(f"{name.partition('/')[0]}/manifest")
        if not used:
            return replace(
                item,
                problem=f"{item} uses {name}, which no manifest has{suggest(name, list(known))}",
            )
        if used.problem or used.asks_for:
            problem = used.problem or "it uses another in turn, which is not supported"
            return replace(item, problem=f"{item} uses {name}: {problem}")
        uses.append((alias, used))
        needs |= used.needs
    return replace(item, uses=tuple(uses), needs=needs)


def aliases(alias: str, used: Implementation) -> dict[str, str]:
    """The symbols of an API, each with the name that its user calls it by."""
    kind, api = used.scheme.kind, used.folder / "api.h"
    text = api.read_text(errors="replace") if api.is_file() else ""
    names = re.findall(rf"\b({used.namespace}{kind.home}\w*)\s*\(", text)
    names += [used.namespace + operation.function for operation in kind.operations]
    return {name: alias + name.removeprefix(used.namespace + kind.home) for name in sorted(names)}
