"""`pqcortex debug`, driven by the real GDB."""

import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("gdb-multiarch"), reason="needs gdb-multiarch")
DECAPS = "    decrypt(message, ct, sk);\n"


@contextmanager
def serving(tree, *options):
    command = [sys.executable, "-m", "mupq", "debug", "toy/ref", "--schemes-from", tree.top]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--port", "0", *options], **pipes) as server:
        try:
            line = server.stdout.readline()
            assert line, server.stderr.read()
            yield server, shlex.split(line)
        finally:
            server.kill()


def debug(tree, *commands, options=()):
    with serving(tree, *options) as (server, client):
        client += ["-batch", "-nx", *(word for command in commands for word in ("-ex", command))]
        env = os.environ | {"DEBUGINFOD_URLS": ""}
        done = subprocess.run(client, capture_output=True, text=True, timeout=120, env=env)
        return done.stdout + done.stderr, server.wait(timeout=60)


def test_breakpoints_steps_watchpoints_and_registers(tree):
    said, status = debug(
        tree,
        "break *crypto_kem_dec",
        "continue",
        "set $ss = $r0",
        "set $before = $cycles",
        "set $at = $pc",
        "stepi",
        'printf "stepped %d %d\\n", $pc - $at == 2 || $pc - $at == 4, $cycles > $before',
        "set $s3 = 1.5",
        "maintenance flush register-cache",
        'printf "s3 %g\\n", $s3',
        "delete",
        "watch -l *(char *)$ss",
        "continue",
        "monitor cycles",
        "delete",
        "continue",
    )
    assert "Breakpoint 1, crypto_kem_dec" in said
    assert "stepped 1 1" in said
    assert "s3 1.5" in said
    assert re.search(r"Old value.*New value.* in sponge_read", said, re.S), said
    assert re.search(r"[\d,]{6,} model cycles", said)
    assert ("exited normally" in said, status) == (True, 0), said


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ("*(volatile uint8_t *)(ss + 32) = 0;", "1 byte past the end of ss"),
        ("*(volatile int *)0x30000000 = 0;", "where there is no memory"),
    ],
)
def test_it_stops_at_the_fault(tree, bug, words):
    tree.add("ref", (DECAPS, f"{bug}\n{DECAPS}"))
    said, status = debug(tree, "continue", "frame", "continue")
    assert (words in said, "SIGSEGV" in said, status) == (True, True, 1), said
    assert re.search(rf"crypto_kem_dec .*\n\d+\s+{re.escape(bug)}", said), said


def test_it_stops_at_a_wrong_result(tree):
    tree.add("ref", (DECAPS, f"{DECAPS}static int calls; message[0] ^= ++calls == 4;"))
    said, _ = debug(tree, "continue", "backtrace")
    assert ("SIGABRT" in said, "ERROR KEYS" in said, "in main" in said) == (True, True, True), said


def test_an_interrupt_and_bad_packets(tree):
    tree.add("ref", (DECAPS, "for (volatile unsigned i = 0; i < 3000000; i++) {}\n" + DECAPS))
    with serving(tree, "--image", "stack") as (server, command):
        host, port = command[-1].split()[-1].split(":")
        assert host == "127.0.0.1"
        with socket.create_connection((host, int(port)), timeout=60) as client:

            def ask(packet, then=b""):
                client.sendall(b"$%s#%02x%s" % (packet, sum(packet) % 256, then))
                reply = b""
                while not (found := re.search(rb"\$(.*)#..", reply)):
                    reply += client.recv(1000)
                return found[1]

            for bad in (b"m30000000,4", b"mzz", b"P99=00", b"Z2", b"M0,1", b"vCont;"):
                assert ask(bad) == b"E01"
            assert ask(b"c", b"\x03") == b"T02"
        assert server.wait(timeout=60) == 0
