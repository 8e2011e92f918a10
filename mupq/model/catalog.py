"""Finding schemes, and choosing among them by the words of a command line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from mupq import console
from mupq.errors import MupqError, UsageError, suggest
from mupq.model import borrowing, dropin
from mupq.model.families import load_family, unreadable_family
from mupq.model.kind import Kind
from mupq.model.kinds import KINDS
from mupq.model.schemes import OWN_ORIGIN, REFERENCE_NAMES, Implementation
from mupq.model.targets import Target
from mupq.paths import ROOT

PQM4_ROOTS = ("", "mupq", "mupq/pqclean")
"""Where, in one tree, pqm4 looks for crypto_kem/ and crypto_sign/."""


@dataclass(frozen=True)
class Catalog:
    implementations: tuple[Implementation, ...]

    @staticmethod
    def load(trees: Sequence[Path] = ()) -> "Catalog":
        """The project's schemes and those in `trees`. A name in a later tree hides earlier ones."""
        scanned = borrowing.resolve(list(_scan(ROOT, OWN_ORIGIN, "local")), [])
        found = _merge([], scanned)
        for tree in trees:
            if not tree.is_dir():
                raise UsageError(f"--schemes-from: {tree} is not a folder")
            origin = str(tree.resolve())
            added = borrowing.resolve(list(_scan(Path(origin), origin, origin)), scanned)
            scanned = scanned + added
            if not added:
                homes = (f"{kind.home}/<scheme>/<implementation>/" for kind in KINDS.values())
                advice = "; copy or link the folder with api.h to such a place, named ref"
                raise UsageError(f"--schemes-from: {tree} has no {' or '.join(homes)}{advice}")
            found = _merge(found, added)
        return Catalog(tuple(found))

    def select(self, words: Sequence[str] = (), exclude: bool = False) -> list[Implementation]:
        """Those that any word names or, with `exclude`, that none does. No words mean all."""
        if not words:
            return list(self.implementations)
        named = {item for word in words for item in self._named(word)}
        chosen = [item for item in self.implementations if (item in named) != exclude]
        chosen = chosen if exclude else [_as_named(item, words) for item in chosen]
        if not chosen:
            raise UsageError("--exclude leaves nothing to run")
        for note in dict.fromkeys(item.note for item in chosen if item.note):
            console.note(note)
        return chosen

    def one(self, word: str, target: Target | None = None) -> Implementation:
        """The implementation that `word` names. A bare set means the fastest that the target can
        run, and one that claims constant time before any that does not."""
        named = self._named(word)
        if len(named) > 1 and len({item.scheme for item in named}) == 1 and "/" not in word:
            able = [i for i in named if i.rank is not None and not i.lacks(target or Target())]
            able.sort(key=lambda i: ("constant-time" not in i.claims, i.is_reference, i.rank))
            named = able[:1] or [item for item in named if item.name == "m4fspeed"] or named
        if len(named) > 1:
            raise UsageError(f"'{word}' must name one of {', '.join(map(str, named))}")
        return _as_named(named[0], [word])

    def reference(self, implementation: Implementation) -> Implementation | None:
        """The portable implementation of the same scheme that the host runs."""
        scheme = implementation.scheme
        peers = [
            item
            for item in self.implementations
            if item.is_reference
            and (item.scheme.name, item.scheme.kind.name) == (scheme.name, scheme.kind.name)
        ]
        peers.sort(key=lambda item: REFERENCE_NAMES.index(item.name))
        return (peers[0] if scheme.whole else peers[0].whole) if peers else None

    def _named(self, word: str) -> list[Implementation]:
        parts = word.strip("/").split("/")
        if len(parts) > 1 and parts[0] in (kind.home for kind in KINDS.values()):
            del parts[0]
        scheme, name = parts[0], "/".join(parts[1:]) or "*"
        # A set may have its family's name, as saber does; the bare word then means the set.
        is_set = any(item.scheme.name == scheme for item in self.implementations)
        named = [
            item
            for item in self.implementations
            if (fnmatchcase(item.name, name) or item.is_stand_in)
            and (
                fnmatchcase(item.scheme.name, scheme)
                or (not is_set and item.scheme.family == scheme)
            )
        ]
        if not named:
            known = [
                str(item) if name != "*" else label
                for item in self.implementations
                for label in (item.scheme.name, item.scheme.family or item.scheme.name)
            ]
            hint = suggest(word, known) or "; `pqcortex list` shows them all"
            for item in self.implementations:
                if item.is_stand_in:
                    hint = f", unless it is in {item.problem}"
            raise UsageError(f"no scheme or implementation is named '{word}'{hint}")
        if all(item.problem for item in named):
            raise MupqError(named[0].problem)
        return named


def _as_named(item: Implementation, words: Sequence[str]) -> Implementation:
    """A slow set is taken whole by its own name, but not by a family's or a pattern."""
    named = any(item.scheme.name in word.split("/") for word in words)
    return item.whole if named and not item.scheme.very_slow else item


def _scan(tree: Path, family_origin: str, folder_origin: str) -> Iterator[Implementation]:
    for root in PQM4_ROOTS:
        for kind in KINDS.values():
            for scheme in sorted((tree / root / kind.home).glob("*/")):
                if not scheme.is_dir():
                    continue
                manifests = [*scheme.glob("family.toml"), *scheme.glob("*/family.toml")]
                folders = [
                    dropin.load_folder(folder, kind, folder_origin, root)
                    for folder in dropin.implementation_folders(scheme)
                    if _has_api(folder) or not manifests
                ]
                listed = [
                    i for file in manifests for i in _family(file, family_origin, scheme, kind)
                ]
                yield from _combine(listed, folders) if listed else folders


def _family(manifest: Path, origin: str, home: Path, kind: Kind) -> list[Implementation]:
    try:
        return load_family(manifest, origin, home.name, kind)
    except MupqError as error:
        return unreadable_family(manifest, origin, home.name, kind, str(error))


def _has_api(folder: Path) -> bool:
    return (folder / dropin.API).exists()


def _combine(listed: list[Implementation], folders: list[Implementation]) -> list[Implementation]:
    """A family's implementations, and the folders beside its manifest that have an api.h.

    Those that the manifest draws on are its own, and then the rest join its set of their name.
    Otherwise they are strangers, as pqm4's crypto_kem/saber/m4f is in our family's folder.
    """
    if any(item.problem for item in listed):
        return listed
    combined, taken = [], set()
    for item in listed:
        homes = {item.folder, *(source.parent for source in item.parts.sources)}
        homes |= set() if item.parts.sources else {item.folder / item.name}
        own = sorted((f for f in folders if f.folder in homes), key=lambda f: f.name != item.name)
        taken |= {folder.folder for folder in own}
        combined.append(_adopt(item, own[0]) if own and not _has_api(item.folder) else item)
    sets = {item.scheme.name: item.scheme for item in listed}
    names = {str(item) for item in listed}
    for folder in (f for f in folders if f.folder not in taken):
        if not taken or folder.scheme.name not in sets:
            combined.append(folder)
        elif str(folder) not in names:
            combined.append(replace(folder, scheme=sets[folder.scheme.name]))
    return combined


def _adopt(item: Implementation, folder: Implementation) -> Implementation:
    """A manifest's implementation whose api.h is in a folder of its own, as `new` writes it."""
    return replace(
        item,
        folder=folder.folder,
        parts=replace(folder.parts, sources=item.parts.sources or folder.parts.sources)
        + item.parts,
        needs=item.needs if item.parts.sources else item.needs | folder.needs,
        namespace=folder.namespace,
        target_defines=folder.target_defines,
        problem=folder.problem,
    )


def _merge(found: list[Implementation], added: list[Implementation]) -> list[Implementation]:
    """Each scheme name keeps one origin: a drop-in's before a manifest's, `added` before both."""
    dropped_in = {item.scheme.name for item in added if not item.scheme.family}
    hidden = {i.scheme.name: i.folder for i in added if i.scheme.family}
    added = [
        replace(
            item, note=f"note: {item.folder} hides the set of that name in the manifest of {by}"
        )
        if not item.scheme.family and (by := hidden.get(item.scheme.name))
        else item
        for item in added
        if not item.scheme.family or item.scheme.name not in dropped_in
    ]
    names = {item.scheme.name for item in added}
    return [item for item in found if item.scheme.name not in names] + added
