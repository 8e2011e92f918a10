"""Finding schemes, and choosing among them by the words of a command line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from mupq.errors import UsageError, suggest
from mupq.model import dropin
from mupq.model.families import load_family
from mupq.model.kinds import KINDS
from mupq.model.schemes import OWN_ORIGIN, REFERENCE_NAMES, Implementation
from mupq.paths import ROOT

PQM4_ROOTS = ("", "mupq", "mupq/pqclean")
"""Where, in one tree, pqm4 looks for crypto_kem/ and crypto_sign/."""


@dataclass(frozen=True)
class Catalog:
    implementations: tuple[Implementation, ...]

    @staticmethod
    def load(trees: Sequence[Path] = ()) -> "Catalog":
        """The project's schemes and those in `trees`. A name in a later tree hides earlier ones."""
        found = _merge([], list(_scan(ROOT, OWN_ORIGIN, "local")))
        for tree in trees:
            if not tree.is_dir():
                raise UsageError(f"--schemes-from: {tree} is not a folder")
            origin = str(tree.resolve())
            added = list(_scan(Path(origin), origin, origin))
            if not added:
                homes = (f"{kind.home}/<scheme>/<implementation>/" for kind in KINDS.values())
                raise UsageError(f"--schemes-from: {tree} has no {' or '.join(homes)}")
            found = _merge(found, added)
        return Catalog(tuple(found))

    def select(self, words: Sequence[str] = (), exclude: bool = False) -> list[Implementation]:
        """Those that any word names or, with `exclude`, that none does. No words mean all."""
        if not words:
            return list(self.implementations)
        named = {item for word in words for item in self._named(word)}
        chosen = [item for item in self.implementations if (item in named) != exclude]
        if not chosen:
            raise UsageError("--exclude leaves nothing to run")
        return chosen

    def one(self, word: str) -> Implementation:
        """The implementation that `word` names; a bare set means its m4fspeed."""
        named = self._named(word)
        if len(named) > 1 and len({item.scheme for item in named}) == 1 and "/" not in word:
            named = [item for item in named if item.name == "m4fspeed"] or named
        if len(named) > 1:
            raise UsageError(f"'{word}' must name one of {', '.join(map(str, named))}")
        return named[0]

    def reference(self, implementation: Implementation) -> Implementation | None:
        """The portable implementation of the same scheme that the host runs."""
        scheme = implementation.scheme
        peers = [
            item
            for item in self.implementations
            if item.is_reference
            and (item.scheme.name, item.scheme.kind) == (scheme.name, scheme.kind)
        ]
        peers.sort(key=lambda item: REFERENCE_NAMES.index(item.name))
        return peers[0] if peers else None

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
            if fnmatchcase(item.name, name)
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
            raise UsageError(f"no scheme or implementation is named '{word}'{hint}")
        return named


def _scan(tree: Path, family_origin: str, folder_origin: str) -> Iterator[Implementation]:
    for root in PQM4_ROOTS:
        for kind in KINDS.values():
            for scheme in sorted((tree / root / kind.home).glob("*/")):
                if manifests := [*scheme.glob("family.toml"), *scheme.glob("*/family.toml")]:
                    for manifest in manifests:
                        yield from load_family(manifest, family_origin, scheme.name, kind)
                    # A drop-in may share the family's folder: pqm4 has crypto_kem/saber/m4f.
                    folders = [f for f in dropin.implementation_folders(scheme) if _has_api(f)]
                    folders = [f for f in folders if f / "family.toml" not in manifests]
                elif scheme.is_dir():
                    folders = dropin.implementation_folders(scheme)
                else:
                    continue
                for folder in folders:
                    yield dropin.load_folder(folder, kind, folder_origin, root)


def _has_api(folder: Path) -> bool:
    return (folder / "api.h").exists()


def _merge(found: list[Implementation], added: list[Implementation]) -> list[Implementation]:
    """Each scheme name keeps one origin: a drop-in's before a manifest's, `added` before both."""
    dropped_in = {item.scheme.name for item in added if item.drop_in}
    added = [item for item in added if item.drop_in or item.scheme.name not in dropped_in]
    names = {item.scheme.name for item in added}
    return [item for item in found if item.scheme.name not in names] + added
