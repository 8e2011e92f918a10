"""The simulated device makes the key exchange of a TLS 1.3 handshake with OpenSSL, which the test
starts on loopback. PQCORTEX_OPENSSL names a program to use in place of the one on PATH."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import serialization
from cryptography.x509 import load_pem_x509_certificate

from tests.hybrid.tls import DATA, Connection
from tests.support.programs import execute
from tests.support.values import flipped

pytestmark = pytest.mark.full
LOOPBACK, GROUP, SECONDS = "127.0.0.1", "X25519MLKEM768", 60


@pytest.fixture(scope="module")
def openssl():
    named = os.environ.get("PQCORTEX_OPENSSL")
    program = shutil.which(named or "openssl")
    listing = [program, "list", "-kem-algorithms"]
    if program and GROUP in subprocess.run(listing, capture_output=True, text=True).stdout:
        return program
    problem = f"{program} has no {GROUP}" if program else f"there is no {named or 'openssl'}"
    (pytest.fail if named else pytest.skip)(
        f"{problem}: set PQCORTEX_OPENSSL to OpenSSL 3.5 or later"
    )


@pytest.fixture(scope="module")
def identity(openssl, tmp_path_factory):
    certificate, key = (tmp_path_factory.mktemp("tls") / name for name in ("cert.pem", "key.pem"))
    command = [openssl, "req", "-config", os.devnull, "-x509", "-newkey", "ed25519", "-noenc"]
    command += ["-subj", "/CN=test", "-out", certificate, "-keyout", key]
    execute(*command)
    return certificate, key


@contextmanager
def running(*command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*command, "-tls1_3", "-groups", GROUP], text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def to_a_server(openssl, identity):
    """It sends back each line, reversed."""
    options = ["-accept", f"{LOOPBACK}:0", "-rev", "-cert", identity[0], "-key", identity[1]]
    with running(openssl, "s_server", *options) as server:
        port = next(
            found[1] for line in server.stdout if (found := re.match(r"ACCEPT .*:(\d+)", line))
        )
        with socket.create_connection((LOOPBACK, int(port)), SECONDS) as connected:
            yield Connection(connected)


@pytest.mark.parametrize("implementation", ["ref", "m4fspeed", "m4fstack"])
def test_the_device_as_client(kem, openssl, identity, implementation):
    device = kem(f"x25519mlkem768/{implementation}")
    pk, sk = device.keypair()
    with to_a_server(openssl, identity) as tls:
        tls.connect(pk, lambda share: device.dec(share, sk))
        tls.send(DATA, b"hybrid\n")
        assert tls.receive(DATA) == b"dirbyh\n"


@pytest.mark.parametrize("byte", [0, 63])
def test_both_halves_of_the_secret_matter(kem, openssl, identity, byte):
    device = kem("x25519mlkem768/m4fspeed")
    pk, sk = device.keypair()
    with to_a_server(openssl, identity) as tls, pytest.raises(InvalidTag):
        tls.connect(pk, lambda share: flipped(device.dec(share, sk), byte))


def test_the_device_as_server(kem, openssl, identity):
    device = kem("x25519mlkem768/m4fspeed")
    certificate = load_pem_x509_certificate(identity[0].read_bytes())
    key = serialization.load_pem_private_key(identity[1].read_bytes(), None)
    with socket.create_server((LOOPBACK, 0)) as listener:
        listener.settimeout(SECONDS)
        address = f"{LOOPBACK}:{listener.getsockname()[1]}"
        command = openssl, "s_client", "-connect", address
        with running(*command) as client, listener.accept()[0] as connected:
            connected.settimeout(SECONDS)
            tls = Connection(connected)
            tls.accept(device.enc, certificate.public_bytes(serialization.Encoding.DER), key)
            print("hybrid", file=client.stdin, flush=True)
            assert tls.receive(DATA) == b"hybrid\n"
