"""KEMs whose every exchange agrees, with the reference too, and which `test` must still fail."""

import pytest

TOP = "#define SEED_BYTES 32"
MAKE_KEYS = "make_keys(pk, sk, seed);"
ENCAPSULATE = "derive(ct, ss, pk, message);"
SQUEEZE = "shake256_inc_squeeze(ss, CRYPTO_BYTES, &hash);"
ENCRYPT = "encrypt(ct, pk, message, coins);"
DECRYPT = "decrypt(message, ct, sk);"
COUNTER = "static int n;\n#define randombytes(p, size) (n++, shake256(p, size, (void *)&n, 4), 0)"
FAULTS = {
    "pk from at most 15": [(MAKE_KEYS, f"memset(seed + 4, 0, 28); {MAKE_KEYS}")],
    "ss from at most 15": [(ENCAPSULATE, f"memset(message + 15, 0, 17); {ENCAPSULATE}")],
    "byte 31 of the shared secret": [(SQUEEZE, f"{SQUEEZE} ss[31] = 0;")],
    "holds the shared secret": [(ENCRYPT, f"{ENCRYPT} memcpy(ct + 48, ss + 16, 16);")],
    "never calls randombytes": [(TOP, f"{TOP}\n{COUNTER}")],
    "static data": [
        (TOP, f"{TOP}\nstatic uint8_t latest;"),
        (MAKE_KEYS, f"{MAKE_KEYS} latest = sk[0];"),
        (DECRYPT, f"{DECRYPT} *message ^= *sk ^ latest;"),
    ],
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_weak_kem_fails(tree, message):
    tree.add("ref", *FAULTS[message], scheme="toycpa")  # which is spared altered ciphertexts
    tree("test", "toycpa").assert_exit(1, message)


def test_sixteen_random_bytes_are_enough(tree):
    tree.add("ref", (MAKE_KEYS, f"memset(seed + 16, 0, 16); {MAKE_KEYS}"), scheme="toycpa")
    assert tree("test", "toycpa").status == 0
