"""From a family.toml to its implementations."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from mupq import text
from mupq.errors import MupqError
from mupq.model.cores import FEATURES
from mupq.model.kind import Kind
from mupq.model.kinds import DEFAULT_KIND
from mupq.model.manifest import MAX_COUNT, MAX_NESTING, PART_KEYS, Parts, Table
from mupq.model.schemes import Attempts, Implementation, KnownAnswers, Scheme
from mupq.model.targets import PLATFORMS

FAMILY_TEXTS = ("title", "warning", "kat_hint", "kat_source")
FAMILY_KEYS = (*PART_KEYS, *FAMILY_TEXTS, "by_speed", "sets", "impls", "groups", "uses", "claims")
SET_KEYS = (
    *PART_KEYS,
    "bytes",
    "level",
    "security",
    "rules",
    "expanded_keys",
    "kat",
    "operations",
    "pace",
)
IMPLEMENTATION_KEYS = (
    *PART_KEYS,
    "sets",
    "needs",
    "claims",
    "when",
    "kernel_bytes",
    "like",
    "aligned",
    "home",
    "uses",
)
PACES = ("slow", "very slow")
CLAIMS = ("constant-time",)
BY_SPEED = ("m4fspeed", "m4", "m3", "m0")
"""For a family whose manifest gives no order of its own."""


def load_family(
    file: Path, origin: str, family_name: str = "", kind: Kind = DEFAULT_KIND
) -> list[Implementation]:
    """The family is named after the manifest's folder, unless a name is given."""
    family = Table.load(file)
    family.allow(FAMILY_KEYS)
    sets = family.tables("sets")
    family.words("by_speed", tuple(family.tables("impls")))
    by_speed = [*(family.each("by_speed", str) or BY_SPEED), *family.tables("impls")]
    found = []
    for set_name, set_table in sets.items():
        scheme = _scheme(set_name, set_table, family, origin, kind)
        scheme = _usual_part(replace(scheme, family=family_name or scheme.family), set_table)
        for name, table in family.tables("impls").items():
            table.allow(IMPLEMENTATION_KEYS)
            if _matches(set_name, table.each("sets", str) or ("*",), table, list(sets)):
                parts = family.parts() + set_table.parts() + _parts(family, table, set_name, {})
                found.append(
                    Implementation(
                        scheme,
                        name,
                        file.parent,
                        _with_arguments(parts, table),
                        table.words("needs", FEATURES),
                        (table if "claims" in table.data else family).words("claims", CLAIMS),
                        kernel_bytes=table.get("kernel_bytes", int, Implementation.kernel_bytes),
                        aligned=table.get("aligned", bool, False),
                        rank=by_speed.index(name),
                        measured_on=_home(table),
                        asks_for=tuple((_uses(family) | _uses(table)).items()),
                    )
                )
    if not found:
        raise family.error("needs at least one [sets.NAME] and one [impls.NAME]")
    return found


def unreadable_family(
    file: Path, origin: str, family_name: str, kind: Kind, problem: str
) -> list[Implementation]:
    """Stand-ins for the sets that a faulty manifest seems to have, which fail when used."""
    try:
        names = re.findall(r"""^[ \t\[]{0,16}sets\.["']?([\w+-]+)""", text.read(file), re.M)
    except MupqError:
        names = []
    schemes = (
        Scheme(name, kind, origin, family_name, kind.guess_security(name))
        for name in dict.fromkeys(names or [family_name])
    )
    return [Implementation(s, "manifest", file.parent, Parts(), problem=problem) for s in schemes]


def _scheme(name: str, table: Table, family: Table, origin: str, kind: Kind) -> Scheme:
    *_, sent = kind.size_titles
    table.allow([*SET_KEYS, f"{sent}_fields", *["attempts"] * bool(kind.averaged(name))])
    table.table("bytes").allow(kind.sizes._fields)
    sizes = kind.sizes(*(table.table("bytes").get(field, int) for field in kind.sizes._fields))
    whole = getattr(sizes, sent)
    fields = table.each(f"{sent}_fields", int) or (whole,)
    if sum(fields) != whole or min(fields) <= 0:
        raise table.error(f"needs {sent}_fields that are positive and add up to {whole}")
    security = table.get("security", str, next(iter(kind.securities))).lower()
    if security not in kind.securities:
        choices = " or ".join(f'"{word}"' for word in kind.securities)
        raise table.error(f"needs 'security' as {choices}")
    answers = None
    if (kat := table.table("kat")).data:
        first, every = (kat.get(key, str).strip().lower() for key in ("first", "all"))
        source = kat.get("source", str, family.get("kat_source", str, "") or None)
        answers = KnownAnswers(first, every, source)
    return Scheme(
        name,
        kind,
        origin=origin,
        family=family.file.parent.name,
        security=security,
        expanded_keys=table.get("expanded_keys", bool, False),
        rules=table.words("rules", kind.rules),
        sizes=sizes,
        level=table.get("level", int, 0) or None,
        fields=fields,
        kat=answers,
        attempts=_attempts(table.table("attempts")),
        kat_hint=family.get("kat_hint", str, ""),
        warning=family.get("warning", str, ""),
    )


def _uses(table: Table) -> dict[str, str]:
    uses = table.table("uses")
    for alias in uses.data:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", alias) or alias == "api":
            raise uses.error(f"has '{alias}', which is no name for a C prefix and its header")
    return {alias: uses.get(alias, str).strip() for alias in uses.data}


def _usual_part(scheme: Scheme, table: Table) -> Scheme:
    """What commands take of a set: not what it lacks, and not what is slow."""
    kinds = {k.operation_names: k for k in (scheme.kind, scheme.kind.part) if k}
    kind = kinds.get(table.each("operations", str) or scheme.operations)
    if not kind:
        raise table.error(f"needs 'operations' as {' or '.join(str([*k]) for k in kinds)}")
    scheme = replace(scheme, kind=kind)
    if not (pace := table.get("pace", str, "")):
        return scheme
    if not kind.part:
        raise table.error("has a 'pace', but no operations that can be left out")
    if pace not in PACES:
        raise table.error(f"needs 'pace' as {' or '.join(map(repr, PACES))}")
    return replace(scheme, kind=kind.part, kat=None, whole=scheme, very_slow=pace == PACES[1])


def _attempts(table: Table) -> Attempts | None:
    if not table.data:
        return None
    table.allow(["function", "mean"])
    mean = table.data.get("mean")
    if not (isinstance(mean, int | float) and 1 < mean <= MAX_COUNT):
        raise table.error("needs 'mean' as a number above 1")
    return Attempts(table.get("function", str), float(mean))


def _home(table: Table) -> str:
    name, simulated = table.get("home", str, ""), [p.name for p in PLATFORMS.values() if p.chip]
    if name and name not in simulated:
        raise table.error(f"has '{name}' as its 'home'; choose from {', '.join(simulated)}")
    return name


def _matches(name: str, patterns: tuple[str, ...], table: Table, sets: list[str]) -> bool:
    for pattern in patterns:
        if not any(fnmatchcase(other, pattern) for other in sets):
            raise table.error(f"has the pattern '{pattern}', which matches no set")
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _parts(family: Table, table: Table, set_name: str, seen: dict[str, Parts | None]) -> Parts:
    """The groups that `table` is like, then its own parts, then those for this set.

    `seen` has the groups that have been read, and None for those that are being read.
    """
    groups = family.tables("groups")
    parts = Parts()
    for name in table.each("like", str):
        if name not in groups or seen.get(name, parts) is None:
            raise table.error(f"is like '{name}', which is not another [groups.NAME]")
        if name not in seen:
            if list(seen.values()).count(None) >= MAX_NESTING:
                raise table.error(f"is like groups nested deeper than the limit of {MAX_NESTING}")
            groups[name].allow([*PART_KEYS, "when", "like"])
            seen[name] = None
            seen[name] = _parts(family, groups[name], set_name, seen)
        parts += seen[name] or Parts()
    parts += table.parts()
    for pattern, extra in table.tables("when").items():
        extra.allow(PART_KEYS)
        if _matches(set_name, (pattern,), extra, list(family.tables("sets"))):
            parts += extra.parts()
    return parts


def _with_arguments(parts: Parts, table: Table) -> Parts:
    """Put the defines into the generators' arguments. {UNROLL} waits for the target."""
    values = {**dict(parts.defines), "UNROLL": "{UNROLL}"}
    try:
        generated = tuple(
            replace(file, arguments=tuple(word.format_map(values) for word in file.arguments))
            for file in parts.generated
        )
    except (LookupError, ValueError, AttributeError, TypeError) as error:
        raise table.error(f"gives a generator {error}, which is not a define") from error
    return replace(parts, generated=generated)
