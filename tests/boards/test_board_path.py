"""The whole path to a board: real pyserial on a pseudo-terminal, and a stand-in flasher."""

import json
import os
import random
import select
import shlex
import shutil
import subprocess
import sys
import threading
import tty
from pathlib import Path

import pytest

from mupq.errors import Fatal
from mupq.model.kinds import DEFAULT_KIND
from mupq.model.targets import PLATFORMS
from mupq.paths import ROOT
from mupq.run import board as board_runner
from mupq.run import flashers
from mupq.run.port import Port
from tests.support.programs import execute

SPEED = ("bench", "toy", "--json", "--nostack", "--nohashing", "--nosize")
DECAPS = "    decrypt(message, ct, sk);\n"


class Board:
    """The stand-in writes to a pipe, which a thread passes on to the terminal in small pieces."""

    def __init__(self, folder):
        self.file, self.noise, self.running = folder / "standin.json", False, True
        self.master, self.slave = os.openpty()
        tty.setraw(self.slave)
        os.set_blocking(self.master, False)
        self.port = os.ttyname(self.slave)
        os.mkfifo(folder / "line")
        self.line = os.open(folder / "line", os.O_RDWR)
        self.state = {"line": str(folder / "line"), "calls": [], "chip": "stm32f407"}
        self.set(acts=["work"], probes=[["066FFF", "0x0413"]])
        self.thread = threading.Thread(target=self._relay)
        self.thread.start()

    def set(self, **changes):
        self.state |= changes
        self.file.write_text(json.dumps(self.state))

    @property
    def calls(self):
        return json.loads(self.file.read_text())["calls"]

    def _relay(self):
        chance, waiting = random.Random(1), b""
        while self.running:
            if not waiting and select.select([self.line], [], [], 0.01)[0]:
                waiting = os.read(self.line, chance.randint(1, 200))
            elif not waiting and self.noise:
                waiting = chance.randbytes(50)
            if waiting and select.select([], [self.master], [], 0.01)[1]:
                waiting = waiting[os.write(self.master, waiting) :]

    def close(self):
        self.running = False
        self.thread.join()
        for descriptor in (self.master, self.slave, self.line):
            os.close(descriptor)


@pytest.fixture
def board(tmp_path, monkeypatch):
    (tmp_path / "tools").mkdir()
    for name in ("st-flash", "openocd", "st-info"):
        command = shlex.join([sys.executable, str(Path(__file__).with_name("standin.py")), name])
        (tmp_path / "tools" / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (tmp_path / "tools" / name).chmod(0o755)
    board = Board(tmp_path)
    monkeypatch.setenv("PATH", f"{tmp_path / 'tools'}:{os.environ['PATH']}")
    monkeypatch.setenv("STANDIN", str(board.file))
    yield board
    board.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(board_runner, "SECONDS_TO_START", 1.0)
    monkeypatch.setattr(DEFAULT_KIND, "patience", 1.0)


def result_of(done):
    return done.assert_exit(0).results[0]


def test_the_three_scripts(board, tmp_path, monkeypatch):
    monkeypatch.setenv("PQCORTEX_OUTPUT_DIR", str(tmp_path))
    for script in (["test.py", "--quick"], ["testvectors.py"], ["benchmarks.py"]):
        done = execute("python3", *script, "-u", board.port, "ml-kem-512/m4fspeed", cwd=ROOT)
        assert "ml-kem-512 - m4fspeed SUCCESSFUL" in done.stdout
    assert "board cycles" in done.stdout
    assert "model" not in done.stdout
    assert "expand_pk" in done.stdout
    assert len(board.calls) == 2 + 2 + 4  # stack, speed, hashing and expanded keys


@pytest.mark.parametrize(
    ("platform", "chip"), [("stm32f4discovery", "stm32f407"), ("nucleo-l4r5zi", "stm32l4r5")]
)
def test_a_board_gives_the_simulators_figures_under_its_own_label(board, tree, platform, chip):
    board.set(chip=chip)
    arguments = ("bench", "toy", "--json", "-p", platform)
    model, real = result_of(tree(*arguments)), result_of(tree(*arguments, "-u", board.port))
    assert (model["clock"], real["clock"]) == ("model", "board")
    assert [real[key] == model[key] for key in ("cycles", "stack", "hashing")] == [True] * 3


def test_nothing_is_flashed_unless_asked(board, tree):
    assert [tree(*SPEED).status, tree.pqcortex("doctor").status, board.calls] == [0, 0, []]


def test_flasher_arguments(board, tree, monkeypatch):
    monkeypatch.setenv("MUPQ_ST_FLASH_ARGS", "--freq=950  --connect-under-reset")
    for flasher in ("st-flash", "openocd"):
        result_of(tree(*SPEED, "-u", board.port, "--probe", "066FFF", "--flasher", flasher))
    st_flash, openocd = board.calls
    assert (
        " ".join(st_flash[1:-2]) == "--serial 066FFF --freq=950 --connect-under-reset --reset write"
    )
    assert st_flash[-1] == "0x8000000"
    serial = "if {[catch {adapter serial {066FFF}}]} {hla_serial {066FFF}}"
    assert {serial, "gdb_port disabled", "tcl_port disabled"} < set(openocd)


def test_the_nucleo_is_not_reset_by_srst():
    command = flashers.Flasher("openocd", PLATFORMS["nucleo-l4r5zi"].flashing).command(Path("x"))
    assert command[1:3] == ["-f", "board/st_nucleo_l4.cfg"]
    assert command[-3] == "reset_config none"


@pytest.mark.parametrize(
    ("program", "said", "advice"),
    [
        ("openocd", "init mode failed (unable to connect to the target)", "reset button"),
        ("openocd", "open failed", "Plug in"),
        ("openocd", "claim interface failed\nopen failed", "Another program"),
        ("openocd", "something new", "doctor"),
        ("st-flash", "Failed to connect to target", "MUPQ_ST_FLASH_ARGS"),
    ],
)
def test_advice_fits_the_flasher_and_its_complaint(monkeypatch, program, said, advice):
    ending = "\n** OpenOCD init failed **" * (program == "openocd")
    monkeypatch.setattr(flashers, "_run", lambda *_: (1, said + ending))
    with pytest.raises(Fatal, match=advice) as failure:
        flashers.Flasher(program, PLATFORMS["stm32f4discovery"].flashing).write(b"", print)
    assert ("MUPQ_ST_FLASH_ARGS" in str(failure.value)) == (program == "st-flash")


@pytest.mark.parametrize("act", ["fail", "silent", "stop", "digit"])
def test_one_mishap_is_retried(board, tree, impatient, act):
    board.set(acts=[act, "work"])
    assert result_of(tree(*SPEED, "-u", board.port))["cycles"] == result_of(tree(*SPEED))["cycles"]
    assert len(board.calls) == 2


@pytest.mark.parametrize(
    ("act", "calls", "words"),
    [
        ("fail", 3, ["Verification of flash failed", "stlink_fwrite_flash", "write-protected"]),
        ("silent", 2, ["stayed silent", "PA2 to the adapter's RX"]),
        ("stop", 2, ["the run stopped", "--timeout"]),
        ("digit", 2, ["checksum is wrong", "wiring"]),
    ],
)
def test_a_lasting_fault_ends_with_its_cause(board, tree, impatient, act, calls, words):
    board.set(acts=[act])
    done = tree(*SPEED, "-u", board.port)
    assert (done.status, done.results, len(board.calls)) == (1, [], calls)
    assert [word for word in words if word not in done.err] == []


def test_a_silent_port_ends_the_whole_run(board, tree, impatient):
    board.set(acts=["silent"])
    assert tree("bench", "toy", "-u", board.port).status == 1
    assert len(board.calls) == board_runner.ATTEMPTS


def test_a_flasher_that_hangs(board, tree, monkeypatch):
    monkeypatch.setattr(flashers, "SECONDS_TO_CONNECT", 0.2)
    monkeypatch.setattr(flashers, "BYTES_A_SECOND", 10**9)
    board.set(acts=["hang"])
    tree(*SPEED, "-u", board.port).assert_exit(1, "st-flash hung")


@pytest.mark.parametrize(("act", "word"), [("silent", "bytes of noise"), ("stop", "run stopped")])
def test_endless_noise(board, tree, impatient, act, word):
    board.set(acts=[act])
    board.noise = True
    tree(*SPEED, "-u", board.port).assert_exit(1, word)


def test_an_earlier_run_of_the_same_image_is_not_credited(board, tree, impatient):
    board.set(acts=["work", "twice", "earlier"])
    assert result_of(tree(*SPEED, "-u", board.port)) and result_of(tree(*SPEED, "-u", board.port))
    tree(*SPEED, "-u", board.port).assert_exit(1, "another image's output")


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("(void)*(volatile int *)0x30000000;", "a bad address (0x30000000)"),
        ("__builtin_trap();", "an undefined instruction"),
    ],
)
def test_the_fault_handlers_report_is_explained(board, tree, code, words):
    tree.add("ref", (DECAPS, DECAPS + code))
    done = tree(*SPEED, "-u", board.port).assert_exit(1, "hard fault in crypto_kem_dec (kem.c:")
    assert words in done.err


def test_a_stack_overflow_on_a_board(board, tree):
    tree.add("ref", (DECAPS, DECAPS + "volatile char big[140000]; big[0] = 1; (void)big;"))
    assert "stack overflow" in tree(*SPEED, "-u", board.port).err


def test_bad_ports(board, tree, tmp_path):
    cases = {tmp_path / "ttyUSB9": "does not exist", board.file: "not a serial port"}
    cases |= {os.devnull: "not a serial port", board.port: "is in use"}
    with Port(board.port):
        for port, words in cases.items():
            done = tree(*SPEED, "-u", port)
            assert (done.status, len(done.err.splitlines()), words in done.err) == (1, 1, True), (
                done
            )
    assert board.calls == []


def test_a_port_without_permission(board, monkeypatch):
    def refuse(*_):  # root may open anything, so the refusal is played
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(os, "open", refuse)
    with pytest.raises(Fatal, match="dialout"):
        Port(board.port)


def test_an_unplugged_port():
    master, slave = os.openpty()
    with Port(os.ttyname(slave)) as port:
        os.close(master)
        with pytest.raises(Fatal, match="unplugged"):
            port.read()
    os.close(slave)


@pytest.mark.skipif(not shutil.which("st-info"), reason="stlink-tools is not installed")
def test_the_real_st_flash_with_no_probe(tree):
    if flashers.find_probes():
        pytest.skip("a probe is attached, and tests flash nothing")
    master, slave = os.openpty()
    done = tree(*SPEED, "-u", os.ttyname(slave))
    os.close(master)
    os.close(slave)
    assert done.status == 1
    assert "Couldn't find any ST-Link devices" in done.err
    assert "Plug in" in done.err


@pytest.mark.parametrize(
    ("state", "status", "words"),
    [
        ({}, 0, "ok       wiring"),
        ({"probes": [["066FFF", "0x413"]]}, 0, "ok       chip id"),
        ({"probes": []}, 1, "FAILED   probe      no ST-LINK"),
        ({"probes": [["A", "0x413"], ["B", "0x413"]]}, 1, "choose one with --probe: A, B"),
        ({"probes": [["A", "0x0470"]]}, 1, "use -p nucleo-l4r5zi"),
        ({"probes": [["A", "0x0000"]]}, 1, "jumpers"),
        ({"acts": ["silent"]}, 1, "FAILED   wiring"),
    ],
)
def test_doctor(board, pqcortex, impatient, state, status, words):
    board.set(**state)
    pqcortex("doctor", "-u", board.port).assert_exit(status, in_out=words)


def test_doctor_reads_a_serial_number_as_the_flashers_do(board, pqcortex):
    done = pqcortex("doctor", "-u", board.port, "--probe", "066fff")
    assert (done.status, "capitals" in done.out, board.calls) == (1, True, []), done


def test_monitor_shows_the_line_but_no_control_codes(board, pqcortex, monkeypatch):
    opened = Port.__init__

    def open_then_send(port, name):
        opened(port, name)
        os.write(board.master, b"OK KEYS\n\x1b[2J\n")

    monkeypatch.setattr(Port, "__init__", open_then_send)
    assert pqcortex("monitor", "-u", board.port, "--seconds", 1).out == "OK KEYS\n?[2J\n"


def test_board_against_model_in_one_command(board, tmp_path, monkeypatch):
    monkeypatch.setenv("PQCORTEX_OUTPUT_DIR", str(tmp_path))
    command = ["make", "compare-board", f"UART={board.port}", "SCHEMES=ml-kem-512/m4fspeed"]
    said = subprocess.check_output([*command, f"OUT={tmp_path}"], cwd=ROOT, text=True)
    assert "A: stm32f4discovery, board cycles" in said
    assert "0 of 7 figures differ" in said


def test_output_through_the_probe(board, tree):
    result = result_of(tree(*SPEED, "-u", "rtt"))
    assert (result["clock"], result["flags"]) == ("board", ["-O3", "rtt"])
    assert result["cycles"]["encaps"] == pytest.approx(
        result_of(tree(*SPEED))["cycles"]["encaps"], rel=0.01
    )
    assert tree("testvectors", "toy", "-u", "rtt").status == 0  # more than the ring holds
    assert "bindto 127.0.0.1" in board.calls[-1]


def test_a_probe_that_gives_no_channel(board, tree):
    board.set(acts=["work", "fail"])
    tree(*SPEED, "-u", "rtt").assert_exit(1, "openocd opened no RTT channel")
