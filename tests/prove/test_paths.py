"""Operations whose path depends on the data: all paths count, and no others."""

from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mupq.prove import I16, U8, is_zero, kernel, less, operation
from mupq.prove.applying import Reliance, apply
from mupq.prove.core import Code, Core, StandIn
from mupq.prove.forms import Kind, unknown
from mupq.prove.memory import Region
from mupq.prove.narrowing import Facts, Impossible
from mupq.prove.proving import Subject, prove
from mupq.prove.shapes import NOWHERE, Shape
from mupq.prove.states import Keeper
from mupq.prove.verdicts import NotProved
from tests.sim import bare


@kernel("x")
def needs_small(c):
    c.number("x", 0, 100)


def keeps_one(c):
    c.ensure(c.writes("out", U8, 1), within=9)


@kernel("out", assumed="a sampler")
def sample(c):
    c.writes("out", U8, 4)
    c.repeats(keeps_one, 4, then=lambda c: c.returns(c.pointer("out")), out=1)


@kernel("a")
def needs_digits(c):
    c.reads("a", U8, 10, within=9)


def attempt(body, parameters, text):
    callees = (needs_small, sample, needs_digits)
    stubs = "; ".join(f"function {contract.name}; udf" for contract in callees)
    image = bare.assemble(f"function f; push {{r4-r6, lr}}; {body}; pop {{r4-r6, pc}}; {stubs}")
    stand_ins = {
        image.symbol(contract.name): StandIn(partial(apply, contract, {}, Reliance()), 1)
        for contract in callees
    }
    subject = Subject(Code(image.read, True), image.symbol, {}, stand_ins, every_path=True)
    text.__name__ = "f"
    prove(operation(parameters)(text), subject)


def takes_bytes(c):
    c.reads("in", U8, 300)


def takes_a_counter(c):
    c.number("n", 0, 200)


def takes_a_buffer(c):
    c.writes("out", U8, 13)


def takes_indices(c):
    table = c.updates("table", I16, 256, within=50)
    c.reads("in", U8, 300)
    c.ensure(table, within=100)


def takes_a_span(c):
    c.reads("in", U8, 42, within=[40, 40] + [255] * 40)


CASES = {  # what is right, and the one change that makes it wrong
    "a bound": (
        "ldrb r0, [r0]; cmp r0, #100; bhi 1f; bl needs_small; 1:",
        ("in", takes_bytes),
        ("#100", "#101", r", 101\]"),
    ),
    "a signed bound": (
        "ldrsb r0, [r0]; cmp r0, #0; blt 1f; cmp r0, #100; bgt 1f; bl needs_small; 1:",
        ("in", takes_bytes),
        ("#0;", "#-1;", "x must lie in"),
    ),
    "a count of passed tests": (
        "mov r4, r0; add r5, r0, #10; movs r6, #90; "
        "1: ldrb r1, [r4], #1; cbz r1, 2f; adds r6, #1; 2: cmp r4, r5; bne 1b; "
        "cmp r6, #255; bhi 3f; mov r0, r6; bl needs_small; 3:",
        ("in", takes_bytes),
        ("#10", "#11", "x must lie in"),
    ),
    "each value of a counter": (
        "subs r0, #100; bcc 1f; bl needs_small; 1:",
        ("n", takes_a_counter),
        ("#100", "#99", r"\[101, 101\]"),
    ),
    "a loop with no end": (
        "mov r4, r0; movs r5, #0; 1: adds r5, #7; ldrb r1, [r4]; cmp r1, #3; bne 1b; "
        "and r0, r5, #63; bl needs_small",
        ("in", takes_bytes),
        ("#63", "#0x1000", "x must lie in"),
    ),
    "a sampler that fills a buffer": (
        "mov r4, r0; add r5, r0, #10; 1: bl sample; cmp r0, r5; blo 1b; "
        "mov r0, r4; bl needs_digits",
        ("out", takes_a_buffer),
        ("#10", "#9", r"a\[9\] must lie in \[0, 9\]"),
    ),
    "a sampler that overshoots": (
        "add r5, r0, #10; 1: bl sample; cmp r0, r5; blo 1b",
        ("out", takes_a_buffer),
        ("#10", "#11", "writes bytes 10 to 13 of out"),
    ),
    "a store at an unknown index": (
        "ldrb r2, [r1]; ldrsh r3, [r0, r2, lsl #1]; adds r3, #50; ldrb r2, [r1, #1]; "
        "strh r3, [r0, r2, lsl #1]",
        ("table, in", takes_indices),
        ("#50", "#51", r"table\[0\] must lie in \[-100, 100\]"),
    ),
    "an index that leaves its table": (
        "ldrb r2, [r1]; adds r2, #0; ldrsh r3, [r0, r2, lsl #1]",
        ("table, in", takes_indices),
        ("#0", "#1", "reads bytes 512 to 513 of table"),
    ),
    "a loop between two unknowns": (
        "ldrb r1, [r0]; ldrb r2, [r0, #1]; cmp r1, r2; bhs 2f; add r1, r0; add r2, r0; "
        "1: ldrb r3, [r1, #2]; adds r1, #1; cmp r1, r2; bne 1b; 2:",
        ("in", takes_a_span),
        ("bhs", "bhi", "reads bytes 42 to 42 of in"),
    ),
    "a register that one path spoils": (
        "ldrb r0, [r0]; cmp r0, #77; bne 1f; movs r6, #0; 1:",
        ("in", takes_bytes),
        ("r6", "r7", "may not preserve r7"),
    ),
}


@pytest.mark.parametrize(("body", "contract", "change"), CASES.values(), ids=CASES)
def test_a_change_that_one_path_shows(body, contract, change):
    old, new, complaint = change
    attempt(body, *contract)
    with pytest.raises(NotProved, match=complaint):
        attempt(body.replace(old, new), *contract)


# The abstractions, against plain numbers

RULES = {
    Kind.SAME: lambda _, x: x,
    Kind.FLOOR: lambda m, x: x // m,
    Kind.MOD: lambda m, x: x % m,
    Kind.IS_ZERO: lambda _, x: int(x == 0),
}


def value_of(x, inputs):
    def of_atom(atom):
        if not atom.args:
            return inputs[atom.detail]
        return RULES[atom.kind](atom.detail, value_of(atom.args[0], inputs))

    return x if isinstance(x, int) else x.const + sum(f * of_atom(a) for a, f in x.parts.items())


@st.composite
def unknowns(draw):
    """A term in two new inputs, and one value of each."""
    x, inputs = draw(st.integers(-70000, 70000)), {}
    for _ in range(draw(st.integers(0, 2))):
        lo = draw(st.integers(-40, 40))
        hi, name = lo + draw(st.integers(1, 40)), object()
        inputs[name] = draw(st.integers(lo, hi))
        x += unknown(name, lo, hi) * draw(st.sampled_from([1, -1, 2, 3, -24, 256, 65536]))
    return x, inputs


@given(unknowns(), st.integers(-50, 50), st.sampled_from([0, 7, 64]), st.booleans())
def test_facts_hold_on_their_path(drawn, limit, modulus, is_equality):
    x, inputs = drawn
    y = x % modulus if modulus else x - value_of(x, inputs)
    condition = is_zero(y - limit) if is_equality else less(y, limit)
    outcome = value_of(condition, inputs)
    try:
        facts = Facts().learn(condition, outcome, outcome)
    except Impossible:
        pytest.fail("a path that these inputs take is called impossible")
    for term in (x, y, *(atom.term for atom in facts.atoms)):
        lo, hi = facts.of(term)
        assert lo <= value_of(term, inputs) <= hi


def has(page, data):
    """Whether these bytes are among those that the page's shapes stand for."""
    at = 0
    while at < len(data):
        shape, size = page[at] and page[at][0], 1
        if isinstance(shape, Shape):
            size, sums = shape.size, {shape.const}
            assert page[at : at + size] == shape.cells
            number = int.from_bytes(data[at : at + size], "little")
            *low, (step, most) = shape.digits or [(1, 0)]
            for unit, count in low:
                sums = {total + unit * n for total in sums for n in range(count + 1)}
            rests = [(number - total) % 256**size for total in sums]
            if not any(rest % step == 0 and rest <= step * most for rest in rests):
                return False
        at += size
    return True


STORES = st.lists(st.tuples(st.integers(0, 4), st.sampled_from([1, 2, 4]), st.data()), max_size=4)


@settings(max_examples=60)
@given(STORES, STORES)
def test_a_joined_state_has_the_memory_of_both(these, those):
    core = Core(Code(lambda *_: b"", True))
    region = core.memory.add(Region("buffer", 0, 8, 4, True))
    region.store(0, 4, 0)
    region.store(4, 4, 0x01020304)
    keeper, states, contents = Keeper(core), [], []
    first = keeper.take()
    for stores in (these, those):
        keeper.put(first)
        data = bytearray([0, 0, 0, 0, 4, 3, 2, 1])
        for offset, size, source in stores:
            x, inputs = source.draw(unknowns())
            region.store(offset, size, x)
            data[offset : offset + size] = (value_of(x, inputs) % 256**size).to_bytes(
                size, "little"
            )
        states.append(keeper.take())
        contents.append(data)
    joined, _ = keeper.join(*states, lambda *_: NOWHERE, widen=False)
    keeper.put(joined)
    region.touched.add(0)
    for at in range(8):  # reading turns each shape into a number, and cuts none
        region.load(at, 1)
    for state, data in zip((*states, keeper.take(), keeper.take()), contents * 2, strict=True):
        assert has(keeper.cells(state, region, range(8)), data)
