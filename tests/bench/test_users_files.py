"""Files as editors save them, damaged ones, and those past the limits."""

import os
import random
import struct
from contextlib import suppress

import pytest

from mupq import text
from mupq.checks import rsp
from mupq.checks.leaks_report import read_accepted
from mupq.elf import Image
from mupq.errors import MupqError
from mupq.model import dropin
from mupq.model.families import load_family
from mupq.model.kinds import DEFAULT_KIND
from mupq.sim import Machine
from tests.support.programs import link_bare

MANIFEST = 'warning = "café"\n[sets.a]\nbytes = {pk=1, sk=1, ct=4, ss=1}\n[impls.ref]\n'


def chain(length):
    groups = "".join(f'[groups.g{n}]\nlike = ["g{n + 1}", "g{n + 1}"]\n' for n in range(length))
    return f'{MANIFEST}like = ["g0"]\n{groups}[groups.g{length}]\nsources = ["deep.c"]\n'


def load(tmp_path, source, **how):
    (tmp_path / "family.toml").write_text(source, **how)
    return load_family(tmp_path / "family.toml", "here")[0]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_text_as_editors_save_it(tmp_path, encoding, newline):
    assert load(tmp_path, MANIFEST, encoding=encoding, newline=newline).scheme.warning == "café"
    (tmp_path / "accept").write_text("# é\ntoy * f why\n", encoding=encoding, newline=newline)
    assert [row.place for row in read_accepted(tmp_path / "accept")] == ["f"]


FAULTY = {
    "lists": (MANIFEST + "x = " + "[" * 5000 + "]" * 5000, "limit of 32"),
    "tables": (MANIFEST + "defines = " + "{a = " * 40 + "1" + "}" * 40, "limit of 32"),
    "keys": (MANIFEST + "defines" + ".a" * 5000 + " = 1", "limit of 32"),
    "groups": (chain(2000), "limit of 32"),
    "count": (MANIFEST.replace("pk=1", f"pk={10**400}"), "64 bits in 'pk'"),
    "digits": (MANIFEST.replace("pk=1", "pk=" + "9" * 5000), "64 bits"),
    "negative": (MANIFEST + "kernel_bytes = -1", "between 0 and"),
    "quote": (MANIFEST + 'generated = {a = "it\'s.py"}', "no closing quotation"),
    "field": (MANIFEST + 'generated = {a = "g.py {UNROLL.x}"}', "not a define"),
    "zero": (MANIFEST + 'sources = ["\\u0000"]', "zero byte"),
}


@pytest.mark.parametrize("name", FAULTY)
def test_a_manifest_past_a_limit(tmp_path, name):
    source, message = FAULTY[name]
    with pytest.raises(MupqError, match=message):
        load(tmp_path, source)


def test_a_group_is_read_once_however_often_it_is_reached(tmp_path):
    assert load(tmp_path, chain(30)).parts.sources == (tmp_path / "deep.c",)


def test_files_past_their_size(tmp_path):
    file = tmp_path / "big.c"
    file.touch()
    for limit, read in (
        (text.SETTINGS_LIMIT, lambda: load_family(file, "here")),
        (text.IMAGE_LIMIT, lambda: Image(file)),
        (text.ANSWERS_LIMIT, lambda: rsp.read_file(file, DEFAULT_KIND)),
    ):
        os.truncate(file, limit + 1)
        with pytest.raises(MupqError, match=f"limit of {limit >> 20} MiB"):
            read()
    assert "limit of 32 MiB" in dropin.load_folder(tmp_path, DEFAULT_KIND, "here").problem


@pytest.fixture
def bare(tmp_path):
    """An image that is one function and one variable, with no vector table."""
    source = ".thumb\n.global load\n.thumb_func\nload: ldr r0, [r0]\nbx lr\n.data\nkept: .word 7\n"
    (tmp_path / "a.s").write_text(source)
    link = "-Wl,-n,-Ttext=0x08000000,-Tdata=0x20000000,-e,load"
    return link_bare(tmp_path / "a.elf", "-g", "-nostdlib", link, tmp_path / "a.s")


def test_an_image_with_no_vector_table_can_be_called(bare):
    with Machine("stm32f407", bare) as machine:
        assert machine.call("load", machine.alloc(b"\x2a\0\0\0")).value == 42
        assert machine.call("load", machine.image.symbol("kept")).value == 7


def test_a_bad_string_table(bare):
    data = bytearray(bare.read_bytes())
    (headers,), (count,) = struct.unpack_from("<I", data, 32), struct.unpack_from("<H", data, 48)
    struct.pack_into("<I", data, headers + 40 * (count - 2) + 20, 1)  # the size of .strtab
    bare.write_bytes(data)
    with pytest.raises(MupqError, match="outside the string table"):
        Image(bare)


def test_a_loaded_section_that_claims_to_be_compressed(bare):
    data = bytearray(bare.read_bytes())
    (headers,) = struct.unpack_from("<I", data, 32)
    struct.pack_into("<I", data, headers + 40 + 8, 0x803)  # the flags of the first section
    bare.write_bytes(data)
    with pytest.raises(MupqError, match="marked as compressed"):
        Image(bare)


def test_a_damaged_image_is_read_or_refused(bare):
    whole, chance = bare.read_bytes(), random.Random(1)
    refused = 150
    for _ in range(refused):
        data = bytearray(whole)
        for _ in range(4):
            data[chance.randrange(len(data))] = chance.choice([0, 1, 0x80, 0xFF])
        bare.write_bytes(data)
        with suppress(MupqError):
            image = Image(bare)
            image.locate(0x08000000), image.build_id, list(image.variables())
            refused -= 1
    assert 0 < refused < 150
