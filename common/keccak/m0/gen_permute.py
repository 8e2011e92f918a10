"""Print Keccak's round for ARMv6-M, as macros for permute.S.

A round reads the state from one area of the stack and writes it to another. Each area holds ten
half-columns of five words, so that one LDM fetches all that a parity needs. Each of theta's ten
words D combines two parities, and these pairs form one ring: in the order of that ring, only the
first and the latest parity need to be kept.
"""

from mupq.gen.keccak import EVEN, ODD, ROUND_CONSTANTS, rho_pi
from mupq.gen.ntt import word_table
from mupq.gen.text import print_macro

RING = [(-2 * i % 5, i % 2) for i in range(10)]  # column and half
LOW = [f"r{n}" for n in range(8)]
D_PLACES = ["r8", "r9", "r10", "r11", "r12", "lr", "[sp, #SPILLED]", "[sp, #SPILLED + 4]"]

Places = dict[tuple[int, int], str]


def word(area: str, x: int, y: int, half: int) -> str:
    return f"[sp, #{area} + {4 * (5 * RING.index((x, half)) + y)}]"


def theta(lines: list[str]) -> Places:
    """Compute the words D, and return where they are. The last two stay in low registers."""
    pointer, first = "r7", "r6"
    places: Places = {}

    def combine(dying: str, other: str, i: int) -> None:
        """D[x + 1] = C[x] ^ (C[x + 2] rotated by one), where `other` is half of C[x]."""
        x, half = RING[i % 10]
        if half == EVEN:
            lines.extend([f"cmn {dying}, {dying}", f"adcs {dying}, {dying}"])
        lines.append(f"eors {dying}, {other}")
        place = D_PLACES[i - 1] if i <= len(D_PLACES) else dying
        if place != dying:
            lines.append(f"str {dying}, {place}" if "[" in place else f"mov {place}, {dying}")
        places[(x + 1) % 5, half] = place

    lines.append(f"add {pointer}, sp, #\\from")
    previous = ""
    for i in range(10):
        five = [register for register in LOW[:6] if register != previous][:5]
        lines.append(f"ldm {pointer}!, {{{', '.join(five)}}}")
        lines += [f"eors {five[0]}, {register}" for register in five[1:]]
        if i == 0:
            lines.append(f"movs {first}, {five[0]}")
        else:
            combine(previous, five[0], i)
        previous = five[0]
    combine(previous, first, 10)
    return places


def half_plane(y: int, half: int, d: Places) -> list[str]:
    """Theta's last step, rho, pi, chi and iota, for five words of the next state."""
    *b, t = (register for register in LOW if register not in d.values())
    sources = [rho_pi(x, y, half) for x in range(5)]
    lines = []
    for register, source in zip(b, sources, strict=True):
        lines.append(f"ldr {register}, " + word("\\from", source.x, source.y, source.half))
        place = d[source.x, source.half]
        if place not in LOW:
            lines.append(f"{'ldr' if '[' in place else 'mov'} {t}, {place}")
        lines.append(f"eors {register}, {place if place in LOW else t}")
    for rotation in sorted({source.rotation for source in sources} - {0}):
        lines.append(f"movs {t}, #{32 - rotation}")
        lines += [f"rors {b[x]}, {t}" for x in range(5) if sources[x].rotation == rotation]

    # In this order, the last three results can overwrite an operand that is no longer needed.
    for x in (1, 0, 4, 3, 2):
        result = t if x < 2 else b[(x + 2) % 5]
        if result == t:
            lines.append(f"movs {t}, {b[x + 2]}")
        lines += [f"bics {result}, {b[(x + 1) % 5]}", f"eors {result}, {b[x]}"]
        if (x, y) != (0, 0):
            lines.append(f"str {result}, " + word("\\to", x, y, half))
    if y == 0:
        lines += [f"ldr {b[0]}, [sp, #CONSTANTS]", f"ldr {b[0]}, [{b[0]}, #\\at + {4 * half}]"]
        lines += [f"eors {t}, {b[0]}", f"str {t}, " + word("\\to", 0, 0, half)]
    return lines


def one_round() -> list[str]:
    lines: list[str] = []
    d = theta(lines)
    for y in range(5):
        lines += half_plane(y, EVEN, d) + half_plane(y, ODD, d)
    return lines


def copy(inward: bool) -> list[str]:
    """Between the sponge at r0 and an area, five words at a time."""
    words = [word("\\area", i // 2 % 5, i // 10, i % 2) for i in range(50)]
    lines = []
    for start in range(0, 50, 5):
        singles = [f"{'str' if inward else 'ldr'} r{1 + i}, {words[start + i]}" for i in range(5)]
        lines += ["ldm r0!, {r1-r5}", *singles] if inward else [*singles, "stm r0!, {r1-r5}"]
    return lines


if __name__ == "__main__":
    print_macro("round from, to, at", one_round())
    print_macro("copy_in area", copy(inward=True))
    print_macro("copy_out area", copy(inward=False))
    print(word_table("round_constants", (half for pair in ROUND_CONSTANTS for half in pair)))
