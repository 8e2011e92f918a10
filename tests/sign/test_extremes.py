"""Signatures that work for the usual message and context, and which `test` must still fail."""

import pytest

COMPARE = "memcmp(tag, sig + COIN_BYTES, sizeof tag)"
XOR_OF_WORDS = (
    "({ uint32_t d = 0, a, b; for (int i = 0; i < 32; i += 4) "
    "memcpy(&a, tag + i, 4), memcpy(&b, sig + 16 + i, 4), d ^= a ^ b; d; })"
)
MAKE_KEYS = "make_keys(pk, sk, seed);"
FAULTS = {
    "the first and the last flipped": (COMPARE, XOR_OF_WORDS),
    "byte 299 of the message": ("&hash, m, mlen)", "&hash, m, (uint8_t)mlen)"),
    "with an empty message": ("if (siglen !=", "if (!mlen || siglen !="),
    "byte 254 of the context": ("&hash, ctx, ctxlen)", "&hash, ctx, ctxlen & 127)"),
    "if m is not sm": ("memmove(m, sm +", "memmove(m, m +"),
    "pk from at most 15": (MAKE_KEYS, f"memset(seed + 4, 0, 28); {MAKE_KEYS}"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_at_the_extremes(tree, signer, message):
    signer(FAULTS[message])
    tree("test", "sig").assert_exit(1, message)


def test_a_signer_that_refuses_the_longest_context_gets_a_note(tree, signer):
    signer(("> LONGEST_CONTEXT", ">= LONGEST_CONTEXT"))
    tree("test", "--quick", "sig").assert_exit(0, "a context of 255 bytes")
