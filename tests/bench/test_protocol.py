"""Any split gives the right values; any loss or corruption gives them or an error."""

import zlib
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mupq.errors import MupqError
from mupq.run import protocol
from mupq.run.protocol import FirmwareFault, LineError, Reader

BODY = b"keypair cycles:\n123456\nencaps cycles:\n7890\nOK KEYS\n+\n"
FIGURES = {"keypair cycles": [123456], "encaps cycles": [7890]}


def run(image_id=b"abc123", body=BODY):
    text = b"\nimage " + image_id + b"\n" + b"=" * 26 + b"\n" + body + b"#\n"
    return text + b"checksum %08x\n" % zlib.crc32(text)


RUN = run()
cuts = st.lists(st.integers(0, 3 * len(RUN)))


def read(data, points=()):
    reader, edges = Reader("abc123"), sorted({0, len(data), *points})
    for start, end in pairwise(edges):
        if transcript := reader.feed(data[start:end]):
            return transcript.figures()
    return None


@given(cuts, st.binary(max_size=40))
def test_any_split_after_any_noise(points, noise):
    assert read(noise + RUN, points) == FIGURES


@given(cuts, st.integers(0, len(RUN) - 1))
def test_an_earlier_run_and_a_second_start_do_not_count(points, cut):
    earlier = run(b"def456", BODY.replace(b"123456", b"999"))
    aborted = run(body=BODY.replace(b"123456", b"111111"))[: min(cut, len(RUN) - 2)]
    assert read(earlier + aborted + RUN, points) == FIGURES


@given(cuts, st.integers(0, len(RUN) - 1), st.integers(0, 20), st.binary(max_size=4))
def test_damage_never_gives_wrong_values(points, at, lost, inserted):
    try:
        figures = read(RUN[:at] + inserted + RUN[at + lost :], points)
    except LineError:
        figures = None
    assert figures in (None, FIGURES)


def test_a_changed_digit_is_an_error():
    with pytest.raises(LineError, match="checksum"):
        read(RUN.replace(b"123456", b"123457"))


@pytest.mark.parametrize("text", [b"x", b"x\n", b"+\n", b"ab" * 16 + b"\n", b"\nimage abc123\n"])
def test_output_without_end_is_refused(monkeypatch, text):
    for limit, value in (("MOST_TEXT", 1000), ("MOST_LINES", 5000)):
        monkeypatch.setattr(protocol, limit, value)
    with pytest.raises(MupqError, match="without end"):
        read(RUN[:60] + text * 6000, range(0, 6000, 100))


def test_keys_and_many_rounds_are_within_the_limits(monkeypatch):
    monkeypatch.setattr(protocol, "MOST_TEXT", 1000)
    figures = read(run(body=b"ab" * 5000 + b"\n" + BODY * 100), range(0, 15000, 512))
    assert figures["encaps cycles"] == [7890] * 100


def test_a_fault_report_is_raised():
    report = b"\nfault cfsr=01000000 sp=2001bf00 pc=08000123 lr=08000456 bfar=00000000\n"
    with pytest.raises(FirmwareFault) as caught:
        read(RUN[:60] + report)
    assert (caught.value.cfsr, caught.value.pc) == (1 << 24, 0x08000123)
