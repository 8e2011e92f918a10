"""sha2.h and crypto_hashblocks_sha512.h against hashlib."""

import hashlib
import random

import pytest

BLOCKS = {"sha224": 64, "sha256": 64, "sha384": 128, "sha512": 128}
DATA = random.Random(180).randbytes(1000)


@pytest.mark.parametrize("name", BLOCKS)
@pytest.mark.parametrize("data", [DATA, b"\xff" * 1000], ids=["random", "ones"])
def test_one_call_at_every_edge(rig, name, data):
    block = BLOCKS[name]
    for size in (0, 1, *range(block - 18, block + 2), 2 * block, 3 * block - 1, 1000):
        r, expected = rig(size % 4), hashlib.new(name, data[:size]).digest()
        out = r.output(len(expected))
        r.call(name, out, data[:size], size)
        assert r.get(out) == expected


@pytest.mark.parametrize("name", BLOCKS)
@pytest.mark.parametrize("rest", [0, 60, 300])
def test_blocks_and_clones(rig, name, rest):
    r, block = rig(1), BLOCKS[name]
    expected = hashlib.new(name, DATA[: 3 * block + rest]).digest()
    state, clone, out = r.output(block // 2 + 8), r.output(block // 2 + 8), r.output(len(expected))
    r.call(f"{name}_inc_init", state)
    for first, count in ((0, 1), (1, 0), (1, 2)):
        r.call(f"{name}_inc_blocks", state, DATA[first * block : (first + count) * block], count)
    r.call(f"{name}_inc_ctx_clone", clone, state)
    r.call(f"{name}_inc_ctx_release", state)
    assert r.get(clone)[-8:] == (3 * block).to_bytes(8, "big")
    r.call(f"{name}_inc_finalize", out, clone, DATA[3 * block :], rest)
    assert r.get(out) == expected


@pytest.mark.parametrize("headlen", [0, 1, 33, 127])
def test_half_of_sha512_with_a_head(rig, headlen):
    for total in (headlen, 111, 112, 127, 128, 129, 239, 240, 256, 999):
        if total >= headlen:
            r, body = rig(total % 4), DATA[headlen:total]
            out = r.output(32)
            r.call("sha512_half", out, DATA[:headlen], headlen, body, len(body))
            assert r.get(out) == hashlib.sha512(DATA[:total]).digest()[:32]


def test_hashblocks(rig):
    r = rig(3)
    padded = DATA[:200] + b"\x80" + (1600).to_bytes(55, "big") + b"extra"
    state = r.output(72)
    r.call("sha512_inc_init", state)
    assert r.call("crypto_hashblocks_sha512", state, padded, len(padded), 0) == len(b"extra")
    assert r.get(state)[:64] == hashlib.sha512(DATA[:200]).digest()


@pytest.mark.parametrize("name", ["sha256", "sha512"])
def test_a_stream_in_pieces(rig, name):
    block = BLOCKS[name]
    for sizes in ([], [1, block - 1, block], [block - 9], [5, 3 * block, 0, block - 13, 1]):
        r, at = rig(len(sizes) % 4), 0
        initial, stream = r.output(block // 2 + 8), r.context(8 + block // 2 + block)
        r.call(f"{name}_inc_init", initial)
        r.call(f"{name}_stream_start", stream, initial, 0)
        for size in sizes:
            r.call(f"{name}_stream_add", stream, DATA[at : at + size], size)
            at += size
        r.call(f"{name}_stream_finish", stream)
        assert r.get(stream)[8 : 8 + block // 2] == hashlib.new(name, DATA[:at]).digest()


@pytest.mark.parametrize(("head_bytes", "n"), [(22, 16), (22, 24), (22, 32), (23, 24), (23, 32)])
@pytest.mark.parametrize("counts", [range(255, 256), range(3, 15)])
def test_chains(rig, head_bytes, n, counts):
    def words(data):
        return b"".join(data[at : at + 4][::-1] for at in range(0, len(data), 4))

    r, prefix, head, x = rig(1), DATA[:64], DATA[64 : 63 + head_bytes], DATA[-n:]
    context, value = r.output(40), r.put(x)
    r.call("sha256_inc_init", context)
    r.call("sha256_inc_blocks", context, prefix, 1)
    start = (head + bytes(counts[:1])).ljust(24, b"\0") + (8 * (64 + head_bytes + n)).to_bytes(
        4, "big"
    )
    state, start = r.put(words(r.get(context)[:32]), 0), r.put(words(start), 0)
    r.call(f"sha256_chain_{head_bytes}_{n}", value, state, start, len(counts))
    for count in counts:
        x = hashlib.sha256(prefix + head + bytes([count]) + x).digest()[:n]
    assert r.get(value) == x
