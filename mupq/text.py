"""Reading users' files: one decoder, and the limits that docs/your-scheme.md lists."""

import codecs
import re
from pathlib import Path

from mupq.errors import MupqError

MIB = 1 << 20
SETTINGS_LIMIT = MIB
"""A manifest, a config.mk or a list of accepted findings."""
SOURCE_LIMIT = 32 * MIB
IMAGE_LIMIT = 128 * MIB
ANSWERS_LIMIT = 512 * MIB


def read_bytes(file: Path, limit: int) -> bytes:
    try:
        if (size := file.stat().st_size) <= limit:
            with file.open("rb") as stream:  # a pipe or a device has no size to go by
                if len(data := stream.read((size or limit) + 1)) <= limit:
                    return data
    except OSError as error:
        raise MupqError(f"cannot read {file}: {error.strerror}") from None
    raise MupqError(f"{file} is larger than the limit of {limit // MIB} MiB for such a file")


def read(file: Path, limit: int = SETTINGS_LIMIT) -> str:
    """The text as any editor may have saved it, with plain line ends and spaces."""
    data = read_bytes(file, limit)
    if wide := wide_encoding(data):
        text = data.decode(wide, errors="replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    text = text.replace("\ufeff", "").replace("\u00a0", " ").rstrip("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def wide_encoding(start: bytes) -> str | None:
    """The form of UTF-16 or UTF-32 that a file begins in, by its mark or by its zero bytes."""
    for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be"):
        if re.match(r"\ufeff|[\t-~]{2}", start[:8].decode(name, errors="replace")):
            return name
    return None
