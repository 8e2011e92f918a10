"""align_sections.py OBJECT: put every section of a 32-bit object on at least a word boundary.

Assembly from elsewhere often reads a table of halfwords with LDM or LDRD, and works only while the
linker happens to align it. The linker's SUBALIGN would also lower the larger alignments.
"""

import struct
import sys
from pathlib import Path

ALLOCATED = 2


def main(name: str) -> None:
    data = bytearray(Path(name).read_bytes())
    (table,) = struct.unpack_from("<I", data, 32)
    size, count = struct.unpack_from("<HH", data, 46)
    for header in range(table, table + size * count, size):
        flags, alignment = struct.unpack_from("<8xI20xI", data, header)
        if flags & ALLOCATED and alignment < 4:
            struct.pack_into("<I", data, header + 32, 4)
    Path(name).write_bytes(data)


if __name__ == "__main__":
    main(*sys.argv[1:])
