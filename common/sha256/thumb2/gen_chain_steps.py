"""Print, for each shape of chain, a macro that makes a step's block and words 16 to 31 from it.

Words 0 to 4 are the same in every step, and those between the value and the length are zero, so
about half of that work falls away. The registers are those of `expand` in compress.S, whose loop
then goes on: word t is in r4 + t % 8.
"""

from collections.abc import Iterator

from mupq.gen.text import print_macro

SHAPES = ((22, 16), (22, 24), (22, 32), (23, 24), (23, 32))
FOLDED = range(16, 20)
"""The words whose terms from t - 16 and t - 15 are added up once for a chain."""


def block(head_bytes: int, words: int) -> Iterator[str]:
    """Word 4 is in r0, the head's last word in r1, the length in r3, and the value from r4 on."""
    right = head_bytes % 4 * 8
    yield "mov.w   r12, r3"
    for i in range(words + 1):  # word 5 + i goes to the register that its place in memory implies
        if i > 0:
            yield f"lsl.w   r{1 + i}, r{3 + i}, #{32 - right}"
        rest = f"r{4 + i}, lsr #{right}" if i < words else f"#{0x80000000 >> right:#x}"
        yield f"orr     r{1 + i}, r{1 + i}, {rest}"
    yield from (f"mov.w   r{i}, #0" for i in range(words + 2, 11))
    yield from ("mov.w   r11, r12", "push.w  {r0-r11}", "sub.w   sp, sp, #4 * 4", "mov.w   t3, #1")


def expand(t: int, zeros: range) -> Iterator[str]:
    w, w7, w2, w1 = (f"r{4 + (t - back) % 8}" for back in (0, 7, 2, 1))
    w16, w15 = f"t{t % 2}", f"t{1 - t % 2}"
    terms = [w16] * (t - 16 not in zeros)
    if t in FOLDED:
        yield f"ldr.w   {w16}, [sp, #IN_STEP + FOLDED + {4 * (t - 16)}]"
    if t >= FOLDED[-1] and t - 15 not in zeros:
        yield f"ldr.w   {w15}, [sp, #4 * {t - 15}]"
    if t > 16:
        yield f"str.w   {w1}, [sp, #4 * {t - 1}]"
    if t not in FOLDED and t - 15 not in zeros:
        yield f"small_sigma t2, {w15}, 7, 18, 3"
        terms.append("t2")
    terms += [w7] * (t - 7 not in zeros)
    if t - 2 not in zeros:
        yield f"small_sigma {w}, {w2}, 17, 19, 10"
    elif len(terms) > 1:
        yield f"add.w   {w}, {terms.pop()}, {terms.pop()}"
    else:
        yield f"mov.w   {w}, {terms.pop()}"
    if len(terms) > 1:
        yield f"add_two {w}, {terms.pop(0)}, {terms.pop(0)}, t3"
    yield from (f"add.w   {w}, {w}, {term}" for term in terms)


def main() -> None:
    for head_bytes, n in SHAPES:
        zeros = range(6 + n // 4, 15)
        words = (line for t in range(16, 32) for line in expand(t, zeros))
        print_macro(f"start_step_{head_bytes}_{n}", [*block(head_bytes, n // 4), *words])


if __name__ == "__main__":
    main()
