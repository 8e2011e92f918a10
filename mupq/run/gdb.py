"""GDB's remote protocol, for one machine and one client on this computer."""

import re
import select
import socket
from collections.abc import Callable
from signal import SIGSEGV

from mupq.errors import MupqError
from mupq.sim import Machine
from mupq.sim.debugger import Access, Debugger, Halt
from mupq.sim.shared import PC, S0

LOOPBACK = "127.0.0.1"
LONGEST_PACKET = 1 << 14
_PACKET = re.compile(rb"\$([^$#]*)#([0-9a-fA-F]{2})")
_WATCHES = {
    "2": ("watch", Access.WRITE),
    "3": ("rwatch", Access.READ),
    "4": ("awatch", Access.WRITE | Access.READ),
}
_CORE = [*(f"r{n}" for n in range(13)), "sp", "lr", "pc", "xpsr"]
_TYPES = {"sp": "data_ptr", "pc": "code_ptr"}


class Gone(BaseException):
    """The client killed the program or hung up."""


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise MupqError(f"cannot listen on port {port} ({error}); choose one with --port") from None


class Server:
    """Takes over a machine: from now on it runs only when the client says so."""

    def __init__(self, client: socket.socket, machine: Machine, has_fpu: bool) -> None:
        client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._client, self._machine = client, machine
        self._debugger = Debugger(machine, self.halt, self._interrupted)
        self._received, self._status, self._running = b"", "", False
        self._features = {
            "org.gnu.gdb.arm.m-profile": dict.fromkeys(_CORE, 4),
            "org.gnu.gdb.arm.vfp": {f"d{n}": 8 for n in range(16)} | {"fpscr": 4},
            "org.pqcortex.model": {"cycles": 8},
        }
        if not has_fpu:
            del self._features["org.gnu.gdb.arm.vfp"]
        self._sizes = {name: n for part in self._features.values() for name, n in part.items()}

    def supervise(self, work: Callable[[], object]) -> None:
        """Do `work`, which runs the machine. If it fails, the client gets to look at why."""
        try:
            work()
        except MupqError as error:
            self.halt(Halt(SIGSEGV, str(error)))
            self._send(f"X{SIGSEGV:02x}")
            raise
        self._send("W00")

    def halt(self, halt: Halt) -> None:
        """Report a stop, and answer until the client resumes."""
        self._status = f"T{halt.signal:02x}"
        if halt.watch:
            start, _, on = halt.watch
            self._status += next(f"{w}:{start:x};" for w, kind in _WATCHES.values() if kind == on)
        if self._running:
            if halt.message:
                self._send("O" + f"{halt.message}\n".encode().hex())
            self._send(self._status)
        self._running = False
        while not self._running:
            packet = self._packet()
            try:
                reply = self._answer(packet)
            except (MupqError, ValueError, LookupError):
                reply = "E01"
            if reply is not None:
                self._send(reply)

    def _answer(self, packet: str) -> str | None:
        """None for a packet that resumes, and an empty reply for one that is not supported."""
        letter, rest = packet[:1], packet[1:]
        if letter in ("c", "s", "C", "S"):
            if letter in "sS":
                self._debugger.step()
            self._running = True
            return None
        if letter in ("k", "D") or packet.startswith("vKill"):
            if letter != "k":
                self._send("OK")
            raise Gone
        if letter in ("z", "Z"):
            kind, address, size = rest.split(",")
            return self._set_point(kind, address, size, wanted=letter == "Z")
        if letter in ("m", "M"):
            address, size, *data = re.split("[,:]", rest)
            if letter == "m":
                return self._machine.read(int(address, 16), min(int(size, 16), 1 << 12)).hex()
            self._machine.write(int(address, 16), bytes.fromhex(data[0]))
            return "OK"
        if letter == "g":
            return "".join(self._get(n).to_bytes(s, "little").hex() for n, s in self._sizes.items())
        if letter == "P":
            number, value = rest.split("=")
            name = list(self._sizes)[int(number, 16)]
            self._put(name, int.from_bytes(bytes.fromhex(value), "little"))
            return "OK"
        return self._status if letter == "?" else self._query(packet)

    def _query(self, packet: str) -> str | None:
        if packet.startswith("qSupported"):
            return f"PacketSize={LONGEST_PACKET // 2:x};qXfer:features:read+;vContSupported+"
        if part := re.fullmatch(r"qXfer:features:read:target.xml:(\w+),(\w+)", packet):
            start, size = (int(number, 16) for number in part.groups())
            left = self._description()[start:]
            return ("m" if len(left) > size else "l") + left[:size]
        if packet == "vCont?":
            return "vCont;c;C;s;S"
        if packet.startswith("vCont;"):
            return self._answer(packet[6])
        if packet.startswith("qRcmd,"):
            known = bytes.fromhex(packet[6:]).strip() == b"cycles"
            said = f"{self._machine.cycles:,} model cycles" if known else "try `monitor cycles`"
            return f"{said}\n".encode().hex()
        return "OK" if packet.startswith("H") else ""

    def _description(self) -> str:
        def register(name: str, size: int) -> str:
            kind = "ieee_double" if name[0] == "d" else _TYPES.get(name, f"uint{8 * size}")
            return f'<reg name="{name}" bitsize="{8 * size}" type="{kind}"/>'

        features = (
            f'<feature name="{name}">{"".join(register(*r) for r in part.items())}</feature>'
            for name, part in self._features.items()
        )
        return f"<target><architecture>arm</architecture>{''.join(features)}</target>"

    def _set_point(self, kind: str, address: str, size: str, wanted: bool) -> str:
        if kind in _WATCHES:
            on = _WATCHES[kind][1]
            return (
                "OK" if self._debugger.watch(int(address, 16), int(size, 16), on, wanted) else "E01"
            )
        self._machine.pause_at(int(address, 16), wanted)
        return "OK"

    def _get(self, name: str) -> int:
        r = self._machine.registers
        if name in ("xpsr", "fpscr"):
            return int(getattr(self._debugger, name))
        if name[0] == "d":
            return int(r[S0 + 2 * int(name[1:])] | r[S0 + 2 * int(name[1:]) + 1] << 32)
        return self._machine.cycles if name == "cycles" else int(r[_CORE.index(name)])

    def _put(self, name: str, value: int) -> None:
        r = self._machine.registers
        if name in ("xpsr", "fpscr"):
            setattr(self._debugger, name, value)
        elif name[0] == "d":
            r[S0 + 2 * int(name[1:]) + 1], r[S0 + 2 * int(name[1:])] = divmod(value, 1 << 32)
        elif _CORE.index(name) == PC:
            self._machine.jump(value)
        else:
            r[_CORE.index(name)] = value

    def _packet(self) -> str:
        while True:
            while not (found := _PACKET.search(self._received)):
                self._receive()
            self._received = self._received[found.end() :]
            whole = sum(found[1]) % 256 == int(found[2], 16)
            self._write(b"+" if whole else b"-")
            if whole:
                return found[1].decode("latin-1")

    def _receive(self) -> None:
        try:
            data = self._client.recv(LONGEST_PACKET)
        except ConnectionError:
            data = b""
        if not data:
            raise Gone
        self._received = self._received[-LONGEST_PACKET:] + data

    def _interrupted(self) -> bool:
        if select.select([self._client], [], [], 0)[0]:
            self._receive()
        wanted, self._received = b"\x03" in self._received, self._received.replace(b"\x03", b"")
        return wanted

    def _send(self, text: str) -> None:
        self._write(b"$%s#%02x" % (text.encode(), sum(text.encode()) % 256))

    def _write(self, data: bytes) -> None:
        try:
            self._client.sendall(data)
        except ConnectionError:
            raise Gone from None
