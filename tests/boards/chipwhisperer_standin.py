"""Plays the package chipwhisperer, with a simulated chip on its CW308."""

from pathlib import Path
from types import SimpleNamespace

from tests.boards.standin import boot

BUFFER = 128


def parse_hex(text):
    memory, upper = {}, 0
    *records, end = (bytes.fromhex(line.removeprefix(":")) for line in text.splitlines())
    assert end == b"\0\0\0\1\xff"
    for record in records:
        assert (sum(record) % 256, len(record)) == (0, record[0] + 5)
        data = record[4:-1]
        if record[3] == 4:
            upper = int.from_bytes(data, "big") << 16
        else:
            memory.update(enumerate(data, upper + int.from_bytes(record[1:3], "big")))
    return bytes(memory[0x08000000 + n] for n in range(len(memory)))


class Pins:
    def __init__(self, bench):
        self._bench, self._nrst = bench, "high_z"

    @property
    def nrst(self):
        return self._nrst

    @nrst.setter
    def nrst(self, state):
        assert state in ("low", "high", "high_z")
        if self._nrst == "low" and state != "low":
            self._bench.start()
        self._nrst = state


class OpenADC:
    sn = "50203120"

    def __init__(self, bench):
        self.bench, self.io = bench, Pins(bench)

    def default_setup(self):
        print("scope.clock.clkgen_freq changed")
        self.bench.clocked = True

    def dis(self):
        self.bench.claimed = False


class SimpleSerial:
    baud = None

    def __init__(self, bench):
        self.bench = bench

    def read(self):
        assert self.baud == 38400
        if self.bench.trouble == "unplugged":
            raise RuntimeError("LIBUSB_ERROR_NO_DEVICE [-4]")
        piece, self.bench.line = self.bench.line[:BUFFER], self.bench.line[BUFFER:]
        return piece.decode("latin-1")

    def flush(self):
        self.bench.line = b""

    def dis(self):
        pass


class STM32FSerial:
    def __init__(self, bench):
        self.bench = bench

    def cmdGetID(self):
        return self.bench.chip_id


class STM32FProgrammer:
    scope = None

    def open(self):
        self.bench = self.scope.bench

    def find(self):
        if self.bench.trouble == "no target" or not self.bench.clocked:
            raise OSError("Could not detect STM32F")

    def stm32prog(self):
        return STM32FSerial(self.bench)

    def erase(self):
        self.bench.flash = None
        self.bench.erasures += 1

    def program(self, filename, memtype, verify):
        assert (self.bench.flash, memtype, verify) == (None, "flash", True)
        print("STM32F Programming flash...")
        self.bench.flash = parse_hex(Path(filename).read_text())

    def close(self):
        self.bench.line = b"\xff the start of a run that overran the buffer"


class Package:
    __version__ = "6.0.0"
    programmers = SimpleNamespace(STM32FProgrammer=STM32FProgrammer)

    def __init__(self, chip, chip_id, folder):
        self.chip, self.chip_id, self.folder = chip, chip_id, folder
        self.flash, self.line, self.erasures = None, b"", 0
        self.claimed, self.clocked, self.trouble = False, False, None

    def start(self):
        self.line += boot(self.flash, self.chip, self.folder)

    def scope(self, *, sn):
        if self.trouble == "absent" or self.claimed:
            raise OSError("Could not find ChipWhisperer. Is it connected?")
        if sn not in (None, OpenADC.sn):
            raise Warning(f"Unable to find ChipWhisperer with serial number {sn}")
        self.claimed = True
        return OpenADC(self)

    def target(self, scope):
        return SimpleSerial(scope.bench)
