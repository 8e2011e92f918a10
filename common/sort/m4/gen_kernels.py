"""Print the kernels of passes.c. Words live in r0-r7, and pointers in the high registers."""

from collections.abc import Iterator

from columns import schedule, stage

from mupq.gen.text import print_functions

ROW_BYTES = 512
HEIGHTS = range(3, 8)
STREAMS = {64: 1, 32: 2, 16: 3, 8: 1, 4: 2, 2: 3}  # the least distance, and the number of layers
UNROLL = 8

HEAD = """\
// Leave the smaller word in low. Both ways take the same time, and neither touches memory.
// Three cycles: with low registers SUBS is narrow, and the core folds the IT onto it.
.macro order low, high, t
    subs    \\t, \\low, \\high
    itt     hi
    subhi   \\low, \\low, \\t
    addhi   \\high, \\high, \\t
.endm

pa .req r12; pb .req lr; end .req r8; base .req r9; gap .req r10; more .req r11
"""


def switch(index: str, labels: list[str]) -> Iterator[str]:
    table = f"{labels[0]}_table"
    yield from (f"tbh [pc, {index}, lsl #1]", f"{table}:")
    yield from (f".hword ({label} - {table}) / 2" for label in labels)


def sort_columns() -> Iterator[str]:
    yield from ("function sort_columns", "push {r4-r8, lr}", "mov pa, r0", "mov end, r1")
    yield f"subs r2, #{HEIGHTS[0]}"
    yield from switch("r2", [f".Lsort{size}" for size in HEIGHTS])
    for size in HEIGHTS:
        network = [pair for p in (4, 2, 1) for pair in stage(size, p)]
        yield from (".balign 4", f".Lsort{size}:")
        yield from schedule(network, size, lambda i: ("pa", ROW_BYTES * i))
        yield from ("add pa, #4", "cmp pa, end", f"blo .Lsort{size}", "pop {r4-r8, pc}")
    yield "endfunction sort_columns"


def merge_columns() -> Iterator[str]:
    """Column i is at pa and column i + p at pb. The next i is (i + p + 1) & ~p."""
    sizes = range(2 * HEIGHTS[0], 2 * HEIGHTS[-1] + 1)
    yield from ("function sort_merge_columns", "push {r4-r11, lr}", "ldr gap, [sp, #36]")
    yield from ("lsl gap, #2", "mov base, r0", "sub more, r0, #4", "add end, r0, r2, lsl #2")
    yield from ("add pa, r0, r1, lsl #2", "add pb, pa, gap", f"subs r3, #{sizes[0]}")
    yield from switch("r3", [f".Lmerge{size}" for size in sizes])
    for size in sizes:
        yield from (".balign 4", f".Lmerge{size}:")
        yield from schedule(
            list(stage(size, 1)), size, lambda i: (("pa", "pb")[i % 2], ROW_BYTES * (i // 2))
        )
        yield from ("sub pa, pb, more", "bic pa, gap", "add.w pa, pa, base", "add.w pb, pa, gap")
        yield from ("cmp.w pa, end", f"blo.w .Lmerge{size}", "pop {r4-r11, pc}")
    yield "endfunction sort_merge_columns"


def stream(d: int, layers: int) -> Iterator[str]:
    """With A[j] = x[i + dj] and B[j] = x[i + p + dj], step j orders B[j] with A[j + 4], A[j + 2]
    and A[j + 1], or the last `layers` of them. The window of A slides through the registers,
    so each word is loaded and stored once. A stream enters the loop wherever it must to leave it
    with the last A loaded."""
    name, reach = f"sort_stream_{d}", 1 << layers - 1
    shift = d.bit_length() - 1

    def a(j: int) -> str:
        return f"r{j % UNROLL}"

    def b(j: int) -> str:
        return a(j - 2)

    def move(op: str, side: str, j: int) -> str:
        register, index = (a(j), j) if side == "a" else (b(j), j + 1)  # pb points to B[-1]
        return f"{op}.w {register}, [p{side}, #{4 * d * index}]"

    def comparators(j: int, last: int) -> Iterator[str]:
        distances = [k for k in (4, 2, 1) if k <= reach and j + k <= last]
        return (f"order {b(j)}, {a(j + k)}, {a(j - 1)}" for k in distances)

    def slide(j: int, last: int) -> Iterator[str]:
        if j + reach <= last:
            yield move("ldr", "a", j + reach)
        if j < last:
            yield move("ldr", "b", j)
        yield from (move("str", "b", j - 1), move("str", "a", j))

    yield from (f"function {name}", "push {r4-r11, lr}", "mov base, r0", "lsl gap, r2, #2")
    yield from ("subs r1, #1", "push {r1}", "mov more, #0", f".Lnext{d}:")  # more = 4i
    yield from ("ldr r1, [sp]", "sub r1, r1, more, lsr #2", f"lsrs r1, #{shift}")
    yield from (f"subs r1, #{reach - 1}", "negs r2, r1", f"and r2, #{UNROLL - 1}")  # full steps
    yield from ("add pa, base, more", f"add end, pa, r1, lsl #{shift + 2}")
    yield from (f"sub pa, pa, r2, lsl #{shift + 2}", "add pb, pa, gap", f"sub pb, #{4 * d}")
    yield from switch("r2", [f".Lstart{d}_{j}" for j in range(UNROLL)])
    for j in range(UNROLL):
        yield from (".balign 4", f".Lstart{d}_{j}:")
        yield from (move("ldr", "a", j + k) for k in range(1, reach + 1))
        yield from (move("ldr", "b", j), f"b.w .Lstep{d}_{j}")
    yield f".Lloop{d}:"
    for j in range(UNROLL):
        yield from (*slide(j, j + reach), f".Lstep{d}_{j}:", *comparators(j, j + reach))
    yield from (f"add.w p{side}, p{side}, #{4 * d * UNROLL}" for side in "ab")
    yield from ("cmp.w pa, end", f"bne.w .Lloop{d}")
    for j in range(reach):
        yield from (*slide(j, reach - 1), *comparators(j, reach - 1))
    yield from ("add more, gap", "add more, #4", "bic more, gap", f"cmp more, #{4 * d}")
    yield from (f"blo .Lnext{d}", "pop {r3-r11, pc}", f"endfunction {name}")


if __name__ == "__main__":
    streams = (stream(*item) for item in STREAMS.items())
    print_functions(sort_columns(), merge_columns(), *streams, head=HEAD)
