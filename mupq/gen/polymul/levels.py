"""One step of a split, as a routine that calls the routines for its smaller products.

Every routine computes r0[0 .. 2n - 1) = r1[0 .. n) * r2[0 .. n), touches nothing beyond those
arrays, and clobbers all registers but sp.
Nothing is padded: a last part that is shorter than the others gets a routine of its own size.
"""

from collections.abc import Callable

from mupq.gen.polymul import formulas
from mupq.gen.polymul.split import KARATSUBA, TOOM3, TOOM4, Step
from mupq.gen.polymul.sweep import Array, Job, sweep

TOOM: dict[Step, tuple[formulas.Formula, formulas.Formula]] = {
    TOOM3: (formulas.toom3_evaluate, formulas.toom3_interpolate),
    TOOM4: (formulas.toom4_evaluate, formulas.toom4_interpolate),
}
RESULT, A, B = ARGUMENTS = "r0", "r1", "r2"


class Level:
    """`routine` gives the name of the routine for a smaller size."""

    def __init__(self, step: Step, n: int, wide: bool, routine: Callable[[int], str]) -> None:
        self.n, self.wide, self.routine = n, wide, routine
        self.width = 2 if wide else 1
        """The halfwords in a coefficient of a product."""
        self.size = step.part_size(n)
        self.last_size = n - (step.parts - 1) * self.size
        self.words = self.size // 2
        self.half = self.width * self.words
        """The words in half of a part's product."""
        self.parts = step.parts
        self.frame = 2 * self.half * (step.parts - 1)
        """Words of stack. The arguments and the return address lie above them."""
        self.lines = ["push.w {r0-r2, lr}", f"subw sp, sp, #{4 * self.frame}"]
        self._intact = set(ARGUMENTS)
        if step == KARATSUBA:
            self._karatsuba()
        else:
            self._toom(*TOOM[step])
        self.lines += [f"addw sp, sp, #{4 * self.frame + 12}", "ldr.w pc, [sp], #4"]

    def _parts(self, base: str) -> list[Array]:
        return [Array(base, i * self.words, self.n - i * self.size) for i in range(self.parts)]

    def _result(self, halves: int) -> Array:
        start = halves * self.half
        return Array(RESULT, start, self.width * (2 * self.n - 1) - 2 * start)

    def _restore(self, *wanted: str) -> None:
        for register in sorted(set(wanted) - self._intact - {"sp"}):
            offset = 4 * (self.frame + ARGUMENTS.index(register))
            self.lines.append(f"ldr.w {register}, [sp, #{offset}]")
            self._intact.add(register)

    def _sweep(self, title: str, count: int, jobs: list[Job]) -> None:
        self.lines.append(f"// {title}")
        self._restore(*(array.base for job in jobs for array in (*job.inputs, *job.outputs)))
        self.lines += sweep(count, jobs)
        self._intact = set()

    def _multiply(self, size: int, result: Array, a: Array, b: Array, pad: bool = True) -> None:
        """With `pad`, a zero rounds the product up to 2 size coefficients."""
        self._restore(result.base, a.base, b.base)
        for register, array in ((B, b), (A, a), (RESULT, result)):
            if (array.base, array.start) != (register, 0):
                self.lines.append(f"addw {register}, {array.base}, #{4 * array.start}")
        if pad:
            store, end = "str.w" if self.wide else "strh.w", 2 * self.width * (2 * size - 1)
            self.lines += ["mov.w r3, #0", f"{store} r3, [r0, #{end}]"]
        self.lines.append(f"bl {self.routine(size)}")
        self._intact = set()

    def _multiply_values(self, result: Array, values: Array) -> None:
        self._multiply(self.size, result, values, Array(values.base, values.start + self.words))

    def _multiply_ends(self) -> None:
        a, b = self._parts(A), self._parts(B)
        self._multiply(self.size, self._result(0), a[0], b[0])
        self._multiply(self.last_size, self._result(2 * self.parts - 2), a[-1], b[-1], pad=False)

    def _evaluate(self, formula: formulas.Formula, slots: list[Array]) -> None:
        """Each slot gets the value of a at one point, and then that of b."""
        jobs = [
            Job(formula, self._parts(base), [Array(s.base, s.start + offset) for s in slots])
            for base, offset in ((A, 0), (B, self.words))
        ]
        self._sweep("evaluate", self.words, jobs)

    def _karatsuba(self) -> None:
        middle = [Array("sp", 0), Array("sp", self.half)]
        self._evaluate(formulas.karatsuba_evaluate, [self._result(0)])
        self._multiply_values(middle[0], self._result(0))
        self._multiply_ends()
        quarters = [self._result(i) for i in range(4)]
        job = Job(formulas.karatsuba_combine, quarters + middle, quarters[1:3], self.wide)
        self._sweep("combine", self.half, [job])

    def _toom(self, evaluate: formulas.Formula, interpolate: formulas.Formula) -> None:
        """Coefficient i of the product in y has slot i. The even slots tile the result, and the
        odd ones are on the stack until the end, when they are added in."""
        slots = [
            Array("sp", (i - 1) * self.half) if i % 2 else self._result(i)
            for i in range(2 * self.parts - 1)
        ]
        inner = slots[1:-1]
        # A point's operands wait one slot below their product, which is made top first.
        self._evaluate(evaluate, slots[:-2])
        for i in range(len(inner), 0, -1):
            self._multiply_values(slots[i], slots[i - 1])
        self._multiply_ends()
        job = Job(interpolate, [slots[0], slots[-1], *inner], inner)
        self._sweep("interpolate", 2 * self.half, [job])
        overlap = self._result(1)
        self._sweep("overlap", self.frame, [Job(formulas.add, [overlap, slots[1]], [overlap])])
