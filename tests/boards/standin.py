"""Plays st-flash, openocd or st-info, by the name it is called under.

A flasher boots the binary on the simulator and writes its output to a pseudo-terminal. The JSON
file that STANDIN names says how to misbehave, and gets a record of each call.
"""

import json
import os
import re
import socket
import struct
import sys
import time
from pathlib import Path

from mupq.sim import Machine, Stop

PROBE = "Found 1 stlink programmers\n  serial:     {}\n  flash:      1048576\n  chipid:     {}\n"


def load(binary, chip, folder):
    header = struct.pack(
        "<4s3B9xHHIIIIIHHHHHH", b"\x7fELF", 1, 1, 1, 2, 40, 1, 0, 52, 0, 0, 52, 32, 1, 40, 0, 0
    )
    segment = struct.pack("<8I", 1, 84, 0x08000000, 0x08000000, len(binary), len(binary), 5, 4)
    (folder / "flashed.elf").write_bytes(header + segment + binary)
    return Machine(chip, folder / "flashed.elf", take_faults=True)


def boot(binary, chip, folder):
    with load(binary, chip, folder) as machine:
        assert machine.run(10**9) is Stop.HALTED
        assert abs(machine.baud - 38400) < 400
        return machine.uart_read()


def serve_rtt(machine, steps):
    """As OpenOCD does: find the block by its id, and pass the first channel's ring on."""
    start, size, name = re.search(r'rtt setup (\w+) (\d+) "(.*?)"', steps).groups()
    machine.run(10_000)
    block = int(start, 16) + machine.read(int(start, 16), int(size)).index(name.encode() + b"\0")
    port = int(re.search(r"rtt server start (\d+) 0", steps)[1])
    with socket.create_server(("127.0.0.1", port)) as server, server.accept()[0] as client:
        while machine.run(50_000) is not Stop.HALTED:
            ring, length, written, read = struct.unpack("<4I", machine.read(block + 28, 16))
            client.sendall((machine.read(ring, length) * 2)[read:][: (written - read) % length])
            machine.write(block + 40, struct.pack("<I", written))
        assert machine.uart_read() == b""
        client.recv(1)


def main():
    file = Path(os.environ["STANDIN"])
    state = json.loads(file.read_text())
    name, arguments = sys.argv[1], sys.argv[2:]
    if name == "st-info":
        print("".join(PROBE.format(*probe) for probe in state["probes"]))
        return 0
    act = state["acts"][min(len(state["calls"]), len(state["acts"]) - 1)]
    state["calls"].append([name, *arguments])
    file.write_text(json.dumps(state))
    if act == "hang":
        time.sleep(600)
    if act == "fail":
        print("stlink_fwrite_flash() == -1")
        print("ERROR common.c: Verification of flash failed at offset: 0", file=sys.stderr)
        return 255

    flashed = file.with_name("flashed.bin")
    if arguments[-1].startswith("rtt"):
        return serve_rtt(
            load(flashed.read_bytes(), state["chip"], file.parent), " ".join(arguments)
        )
    path = arguments[-2] if name == "st-flash" else re.search(r"{(.*)}", arguments[-1])[1]
    flashed.write_bytes(Path(path).read_bytes())
    if b"pqcortex RTT" in flashed.read_bytes():  # it waits for its ring to be read
        return 0
    run = boot(Path(path).read_bytes(), state["chip"], file.parent)
    last = file.with_name("last-run")
    earlier = last.read_bytes() if last.exists() else b""
    last.write_bytes(run)
    sent = {
        "work": run,
        "silent": b"",
        "stop": run[: len(run) * 2 // 3],
        "twice": earlier + run[:90] + b"\xfe" + run,
        "earlier": earlier,
        "digit": re.sub(rb":\n\d", b":\n0", run, count=1),
    }[act]
    with Path(state["line"]).open("wb") as line:
        line.write(sent)
    return 0


if __name__ == "__main__":
    sys.exit(main())
