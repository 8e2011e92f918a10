"""The multiples of the base point that comb.c adds up, in the form that select.S reads."""

from collections.abc import Iterator

from mupq.gen.ntt import word_table

P = 2**255 - 19
D = -121665 * pow(121666, -1, P) % P
COMBS, TEETH, SPACING = 8, 4, 8
Point = tuple[int, int]


def add(a: Point, b: Point) -> Point:
    """On the Edwards curve y^2 - x^2 = 1 + d x^2 y^2."""
    cross = D * a[0] * b[0] * a[1] * b[1]
    x, y = a[0] * b[1] + a[1] * b[0], a[1] * b[1] + a[0] * b[0]
    return x * pow(1 + cross, -1, P) % P, y * pow(1 - cross, -1, P) % P


def base_point() -> Point:
    """Either x will do, since only y is mapped back."""
    y = 4 * pow(5, -1, P) % P
    xx = (y * y - 1) * pow(D * y * y + 1, -1, P) % P
    x = pow(xx, (P + 3) // 8, P)
    return (x if x * x % P == xx else x * pow(2, (P - 1) // 4, P) % P), y


def combs() -> Iterator[list[Point]]:
    """An entry's index has the signs of the lower teeth, 1 for plus. The top one is plus."""
    point = base_point()
    for _ in range(COMBS):
        teeth = []
        for _ in range(TEETH):
            teeth.append(point)
            for _ in range(SPACING):
                point = add(point, point)
        entries = [teeth.pop()]
        for x, y in teeth:
            entries = [add(entry, (sign * x, y)) for sign in (-1, 1) for entry in entries]
        yield entries


def words() -> Iterator[int]:
    half = pow(2, -1, P)
    for entries in combs():
        for part in zip(
            *(((y + x) * half, (y - x) * half, D * x * y) for x, y in entries), strict=True
        ):
            for shift in range(0, 256, 32):
                first, *others = (value % P >> shift for value in part)
                yield from (word % 2**32 for word in (first, *(o - first for o in others)))


print("    .global x25519_combs", word_table("x25519_combs", words()), sep="\n")
