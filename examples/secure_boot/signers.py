"""New keys and their signatures, from tools that share no code with pqcortex."""

import subprocess
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyhsslms
import slhdsa
from cryptography.hazmat.primitives.asymmetric import mldsa

from mupq.errors import MupqError
from mupq.model.schemes import Scheme

LMS_HEIGHT = 10


class Signed(NamedTuple):
    public_key: bytes
    signature: bytes


def _ml_dsa(name: str, message: bytes) -> Signed:
    key = getattr(mldsa, f"MLDSA{name[-2:]}PrivateKey").generate()
    return Signed(key.public_key().public_bytes_raw(), key.sign(message))


def _slh_dsa(name: str, message: bytes) -> Signed:
    keys = slhdsa.KeyPair.gen(getattr(slhdsa, name.removeprefix("slh-dsa-").replace("-", "_")))
    return Signed(keys.pub.digest(), keys.sign_pure(message, randomize=True))


def _lms(_: str, message: bytes) -> Signed:
    tree = getattr(pyhsslms, f"lms_sha256_m32_h{LMS_HEIGHT}")
    key = pyhsslms.HssPrivateKey(1, tree, pyhsslms.lmots_sha256_n32_w4)
    return Signed(key.publicKey().serialize(), key.sign(message))


LIBRARIES: dict[str, Callable[[str, bytes], Signed]] = {
    "ml-dsa": _ml_dsa,
    "slh-dsa": _slh_dsa,
    "lms": _lms,
}
"""By family."""


def _openssl(program: str, scheme: Scheme, message: bytes) -> Signed:
    assert scheme.sizes
    with TemporaryDirectory() as folder:

        def run(words: str) -> bytes:
            done = subprocess.run([program, *words.split()], cwd=folder, capture_output=True)
            if done.returncode:
                said = done.stderr.decode(errors="replace")
                raise MupqError(f"{program} failed; it must be OpenSSL 3.5 or later:\n{said}")
            return done.stdout

        Path(folder, "message").write_bytes(message)
        run(f"genpkey -algorithm {scheme.name} -out key.pem")
        public_key = run("pkey -in key.pem -pubout -outform DER")[-scheme.sizes.pk :]
        return Signed(public_key, run("pkeyutl -sign -rawin -inkey key.pem -in message"))


def sign(scheme: Scheme, message: bytes, openssl: str | None = None) -> Signed:
    """Under a key that is made for this one message. OpenSSL does not sign with LMS."""
    if openssl and scheme.family != "lms":
        return _openssl(openssl, scheme, message)
    return LIBRARIES[scheme.family](scheme.name, message)
