"""Verifiers under the simulator's guards, and the makers of cheap valid signatures."""

import importlib.util
import struct
import sys

from mupq.paths import ROOT
from tests.support.calls import Rig

FETCH_BYTES = 128


def specimens(family):
    file = ROOT / "crypto_sign" / family / "gen_specimen.py"
    spec = importlib.util.spec_from_file_location(f"{family}-specimen", file)
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


class Stream:
    """A crypto_source that is not in the machine's memory."""

    def __init__(self, data, fails_at=None):
        self.data, self.fails_at, self.fetched = data, fails_at, []


class Guarded(Rig):
    """Calls a library image. Bytes go in guarded buffers at odd addresses, and a bytearray is read
    back. A Stream's pieces all end where one guarded buffer ends."""

    FETCH = "crypto_sign_verify"  # whose address stands in for a user's function

    def __call__(self, name, *arguments):
        machine, self.streams, self.wrong = self.machine, [], []
        machine.free_all()
        self.window = self.put(bytes(FETCH_BYTES), 1)
        words = [self._word(argument) for argument in arguments]
        machine.hook(self.FETCH, self._fetch if self.streams else None)
        try:
            self.result = machine.call(f"crypto_sign_{name}", *words, limit=10**11)
        finally:
            machine.hook(self.FETCH, None)
        assert self.wrong == []
        for stream in self.streams:
            assert len(stream.fetched) == len(set(stream.fetched)), "a byte was fetched twice"
        for argument, word in zip(arguments, words, strict=True):
            if isinstance(argument, bytearray):
                argument[:] = machine.read(word, len(argument))
        return self.result.signed

    def _word(self, argument):
        if isinstance(argument, Stream):
            self.streams.append(argument)
            fields = self.machine.image.symbol(self.FETCH) | 1, len(self.streams) - 1
            return self.machine.alloc(struct.pack("<3I", *fields, len(argument.data)))
        return argument if isinstance(argument, int) else self.put(argument, len(argument) != 4)

    def _fetch(self, machine, context, offset, count, *_):
        stream, wanted = self.streams[context], range(offset, offset + count)
        if not 0 < count <= FETCH_BYTES or wanted.stop > len(stream.data):
            self.wrong.append(wanted)
            return 0
        stream.fetched += wanted
        if stream.fails_at is not None and stream.fails_at in wanted:
            return 0
        piece = stream.data[offset : wanted.stop]
        machine.write(self.window, piece.rjust(FETCH_BYTES, b"\xee"))
        return self.window + FETCH_BYTES - count
