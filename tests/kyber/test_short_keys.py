"""A short secret key is expanded at each decryption, where few inputs would show an overflow."""


def test_decryption_keeps_to_its_kernels_ranges(pqcortex):
    done = pqcortex("prove", "kyber512-shortsk/m4fspeed", "--only", "pke_decrypt")
    assert (done.status, "1 of 1 functions proved" in done.out) == (0, True), done
