"""gen_polymul.py N Q SPLIT [NAME]: print the multiplier of `pqcortex polymul` for one split."""

import sys

from mupq.errors import MupqError
from mupq.gen.polymul.assembly import multiplier
from mupq.gen.polymul.split import parse

if len(sys.argv) not in (4, 5):
    sys.exit(__doc__)
try:
    print(multiplier(int(sys.argv[1]), int(sys.argv[2]), parse(sys.argv[3]), *sys.argv[4:]), end="")
except (MupqError, ValueError) as error:
    sys.exit(f"gen_polymul.py: {error}")
