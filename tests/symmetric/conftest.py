"""The symmetric code of each target, behind one way of calling it."""

import ctypes
import subprocess

import pytest

from mupq.build.compiler import Compiler, step_script
from mupq.model.modules import modules_for
from mupq.model.targets import HOST_TARGET, PLATFORMS

MODULES = ("keccak", "sha2", "sha256", "aes", "ct", "scrub")
# A symbol from each object file that nothing else pulls in.
KEEP = ["cshake128", "KeccakF1600_StatePermute", "sponge_start128", "sha512", "aes256_ecb"]
CORES = {p.core.name: name for name, p in reversed(PLATFORMS.items()) if p.chip and p.flashing}
CANARY = b"\xa5" * 16


class Host:
    """As much of a Machine as the tests need."""

    def __init__(self, library):
        self.library, self.buffers = ctypes.CDLL(str(library)), []

    def alloc(self, data, offset=0):
        self.buffers.append(ctypes.create_string_buffer(len(data) + 16))
        address = -ctypes.addressof(self.buffers[-1]) % 8 + ctypes.addressof(self.buffers[-1])
        ctypes.memmove(address + offset, data, len(data))
        return address + offset

    def read(self, address, size):
        return ctypes.string_at(address, size)

    def free_all(self):
        self.buffers.clear()


class Rig:
    """Calls C functions. Bytes are passed as buffers that lie `offset` off a word boundary."""

    def __init__(self, machine, offset=0):
        self.machine, self.offset, self.sizes = machine, offset, {}
        machine.free_all()

    def put(self, data, offset=None):
        offset = self.offset if offset is None else offset
        address = self.machine.alloc(CANARY + data + CANARY, offset=offset) + len(CANARY)
        self.sizes[address] = len(data)
        return address

    def output(self, size):
        return self.put(b"\xee" * size)

    def context(self, size):
        return self.put(b"\xee" * size, 0)

    def get(self, address):
        """A buffer's contents, after checking that nothing was written beside it."""
        whole = self.machine.read(address - len(CANARY), self.sizes[address] + 2 * len(CANARY))
        assert whole.startswith(CANARY)
        assert whole.endswith(CANARY)
        return whole[len(CANARY) : -len(CANARY)]

    def call(self, name, *arguments):
        words = [self.put(a) if isinstance(a, bytes) else a for a in arguments]
        if isinstance(self.machine, Host):
            return getattr(self.machine.library, name)(*map(ctypes.c_size_t, words))
        return self.machine.call(name, *words).value


def host_library(folder):
    modules = [module for module in modules_for(HOST_TARGET) if module.name in MODULES]
    sources = [source for module in modules for source in module.parts.sources]
    for file in (file for module in modules for file in module.parts.generated):
        sources.append(folder / file.name)
        subprocess.run([*step_script("generate"), sources[-1], file.script], check=True)
    command = [*Compiler(HOST_TARGET).tools.cc, "-O1", "-shared", "-fPIC", *sources]
    command += [f"-I{module.folder}" for module in modules]
    subprocess.run([*command, "-o", folder / "symmetric.so"], check=True)
    return Host(folder / "symmetric.so")


@pytest.fixture(scope="session")
def symmetric(program):
    """symmetric(**options): a Machine that holds all the symmetric code."""
    return lambda **options: program(keep=KEEP, **options)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    return host_library(tmp_path_factory.mktemp("symmetric"))


@pytest.fixture(scope="session", params=["host", *CORES])
def rig(request, symmetric, host):
    """rig(offset): a Rig with no buffers yet, for each target in turn."""
    machine = host if request.param == "host" else symmetric(platform=CORES[request.param])
    return lambda offset=0: Rig(machine, offset)
