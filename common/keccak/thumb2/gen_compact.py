"""Print the one-round loop of Keccak-f[1600] and the ways into and out of it, for compact.S.

The loop wants each word rotated, some summed in pairs, and the parities made.
"""

from collections.abc import Iterable

from plan import COMPACT
from rounds import COLUMNS, POSITIONS, Position, Word, address

from mupq.gen.compact import CompactLoop
from mupq.gen.keccak import EVEN, ROUND_CONSTANTS, ROUNDS, print_constants
from mupq.gen.text import print_defines, print_macro

ROUND, SCHEDULE = COMPACT.inner, COMPACT.schedule("inner")
LOOP = CompactLoop(SCHEDULE, fresh="rc", next_fresh="more")
STATE, PARITIES = ROUND.results()
ARRIVAL = SCHEDULE.arrival()
NAMES = [word.name for word in (*STATE.values(), *PARITIES.values())]

# Between the loop and the code around it every word is on the stack, so those that the loop keeps
# in registers borrow the slots that are empty just then.
BOTTOM = max(0, 4 * len(NAMES) - LOOP.offsets["rc"])
SCRATCH_BYTES = BOTTOM + LOOP.offsets["rc"]
SLOTS = {name: BOTTOM + LOOP.offsets[name] for name in NAMES if name in ARRIVAL.homes}
EMPTY = sorted(set(range(0, SCRATCH_BYTES, 4)) - set(SLOTS.values()))
SLOTS |= dict(zip([name for name in NAMES if name not in SLOTS], EMPTY, strict=False))
EXITS = (10, 20, 35)  # the way out can stop after this many words


def slot(word: Word) -> str:
    return f"[sp, #{SLOTS[word.name]}]"


def column(x: int, half: int) -> list[Position]:
    return [(x, y, half) for y in range(5)]


def packed_constant(number: int) -> int:
    """Bit 31 is the even word, and the rest is the odd word. None is zero."""
    odd = ROUND.odd_constant(number)
    assert odd % 2 == 0, "turn other leads"
    return ROUND_CONSTANTS[number][EVEN] << 31 | odd >> 1


def registers(mnemonic: str, names: Iterable[str]) -> Iterable[str]:
    for name in sorted(ARRIVAL.registers.intersection(names)):
        yield f"{mnemonic} {LOOP.register(name, 0)}, [sp, #{SLOTS[name]}]"


def add_partner(p: Position, register: str, partner: str) -> str:
    """Take a sum back to the word that it stands in for."""
    rotation = (STATE[p].owed - STATE[ROUND.partners[p]].owed) % 32
    if rotation:
        return f"eor {register}, {register}, {partner}, ror #{rotation}"
    return f"eors {register}, {partner}"


def way_in() -> Iterable[str]:
    """From the sponge at r0."""

    def store(register: str, word: Word) -> Iterable[str]:
        yield from [f"ror r7, {register}, #{word.owed}"] * bool(word.owed)
        yield f"str {'r7' if word.owed else register}, {slot(word)}"

    yield "add r1, r0, #120"
    for x, half in COLUMNS:
        held = {p: f"r{2 + p[1]}" for p in column(x, half)}
        for p, register in held.items():
            base, offset = divmod(address("", *p).offset, 120)
            yield f"ldr {register}, [r{base}, #{offset}]"
        sums = {p: other for p, other in ROUND.partners.items() if p in held}
        yield from (f"eors {held[p]}, {held[other]}" for p, other in sums.items())
        for p, register in held.items():
            yield from store(register, STATE[p])
        total, *others = (register for p, register in held.items() if p not in sums.values())
        yield from (f"eors {total}, {register}" for register in others)
        yield from store(total, PARITIES[x, half])


def way_out() -> Iterable[str]:
    """Into the sponge at r0, until it has r1 lanes."""
    in_order = sorted(POSITIONS, key=lambda p: address("", *p).offset)
    for start in range(0, 50, 5):
        if start in EXITS:
            yield from (f"cmp r1, #{start // 2}", "bls .Ldone")
        held = {p: f"r{2 + i}" for i, p in enumerate(in_order[start : start + 5])}
        yield from (f"ldr {register}, {slot(STATE[p])}" for p, register in held.items())
        for p in sorted(held.keys() & ROUND.partners):
            yield from (f"ldr r7, {slot(STATE[ROUND.partners[p]])}", add_partner(p, held[p], "r7"))
        yield from (
            f"ror {r}, {r}, #{32 - STATE[p].owed}" for p, r in held.items() if STATE[p].owed
        )
        yield "stm r0!, {r2-r6}"


def main() -> None:
    more = LOOP.register("more", len(SCHEDULE.steps))
    print_defines(SCRATCH_BYTES=SCRATCH_BYTES, NEXT_CONSTANT=more)
    print_constants(map(packed_constant, range(ROUNDS)))
    print_macro("one_round", LOOP.lines(BOTTOM))
    print_macro("way_in", [*way_in(), *registers("ldr", NAMES)])
    words = {word.name for word in STATE.values()}
    print_macro("store_registers", registers("str", words - ARRIVAL.homes.keys()))
    print_macro("way_out", way_out())


if __name__ == "__main__":
    main()
