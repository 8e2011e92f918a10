"""examples/key_exchange, on the simulator and through a pseudo-terminal."""

import os
import re
import select
import sys
import threading
import tty

import pytest

from mupq.errors import MupqError
from mupq.run.flashers import Flasher
from mupq.sim import Machine

PROVED = r"board as (server|client): both sides proved that they hold ([0-9a-f]{64})\n"


class Meddler:
    """A line that changes the nth write, or the first read that is longer than a proof."""

    def __init__(self, line, write=None, read=None):
        self.line, self.change_write, self.change_read, self.writes = line, write, read, 0

    def write(self, data):
        self.writes += 1
        nth, change = self.change_write or (0, None)
        self.line.write(change(data) if self.writes == nth else data)

    def read(self):
        data = self.line.read()
        if self.change_read and len(data) > 100:
            data, self.change_read = self.change_read(data + self.line.read()), None
        return data


@pytest.fixture
def script(example):
    return example("exchange")


@pytest.fixture
def line(script):
    with Machine("stm32f051", script.build()) as machine:
        yield script.SimulatedLine(machine)


def test_both_roles_end_in_proof_of_fresh_keys(script, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["exchange.py"])
    assert script.main() == script.main() == 0
    found = re.findall(PROVED, capsys.readouterr().out)
    assert [role for role, _ in found] == 2 * ["server", "client"]
    assert len({key for _, key in found}) == 4


def flip(data):
    return data[:20] + bytes([data[20] ^ 1]) + data[21:]


@pytest.mark.parametrize(
    ("role", "nth", "change", "error"),
    [
        ("server", 2, lambda data: data[:-100], "gave up: a message was truncated"),
        ("client", 2, lambda data: data[:-1], "gave up: a message was truncated"),
        ("client", 1, lambda data: data[:2], "gave up: a message was truncated"),
        ("server", 2, flip, "gave up: a message was damaged"),
        ("client", 2, lambda data: data[:2] + b"\xff" + data[3:], "wrong kind or length"),
    ],
)
def test_the_board_reports_a_bad_message_and_recovers(script, line, role, nth, change, error):
    link = script.Link(Meddler(line, write=(nth, change)))
    with pytest.raises(MupqError, match=error):
        script.exchange(link, role)
    assert len(script.exchange(link, role)) == 32


@pytest.mark.parametrize(
    ("change", "error"), [(lambda data: data[:-50], "OFFER was truncated"), (flip, "damaged")]
)
def test_the_host_reports_a_bad_message(script, line, change, error):
    with pytest.raises(MupqError, match=error):
        script.exchange(script.Link(Meddler(line, read=change)), "server")


def test_each_side_notices_a_wrong_key(script, line, monkeypatch):
    monkeypatch.setattr(script.newhope, "finish", lambda *_: bytes(32))
    link = script.Link(line)
    with pytest.raises(MupqError, match="the board holds another key"):
        script.exchange(link, "client")
    with pytest.raises(MupqError, match="the host holds another key"):
        link.receive(script.Kind.AGREED, 0)


def test_the_board_makes_no_key_from_a_blank_seed(script, line):
    link = script.Link(line)
    link.send(script.Kind.HELLO, b"S" + bytes(32))
    with pytest.raises(MupqError, match="the seed is blank"):
        link.receive(script.Kind.OFFER, 1824)


def test_on_a_serial_port(script, line, monkeypatch, capsys):
    """The simulated board stands behind a pseudo-terminal, and a stand-in takes the flashing."""
    master, slave = os.openpty()
    tty.setraw(slave)
    flashed, done = [], threading.Event()

    def relay():
        while not done.is_set():
            if select.select([master], [], [], 0.01)[0]:
                line.write(os.read(master, 4096))
            line.machine.run(100_000)
            os.write(master, line.machine.uart_read())

    class Standin:
        def write(self, binary, wait):
            flashed.append(binary)
            wait()
            os.write(master, b"what an earlier image sent\n")

    monkeypatch.setattr(Flasher, "find", lambda *_: Standin())
    monkeypatch.setattr(sys, "argv", ["exchange.py", "-u", os.ttyname(slave)])
    start_of_flash = line.machine.read(0x08000000, 64)
    thread = threading.Thread(target=relay)
    thread.start()
    try:
        assert script.main() == 0
    finally:
        done.set()
        thread.join()
        os.close(master)
        os.close(slave)
    assert len(re.findall(PROVED, capsys.readouterr().out)) == 2
    assert [binary[:64] for binary in flashed] == [start_of_flash]
