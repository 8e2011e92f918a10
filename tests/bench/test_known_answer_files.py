import hashlib

import pytest
from kyber_py.ml_kem import ML_KEM_512

from mupq.build import App, Order
from mupq.checks import rsp
from mupq.errors import MupqError
from mupq.model.kinds import KINDS
from mupq.model.targets import Target
from mupq.run.simulator import SimulatorRunner

KEM = KINDS["kem"]
SAMPLE = rsp.format_file(
    "toy",
    [
        rsp.Entry(
            n,
            {name: bytes([0xA0 + n]) * (48 if name == "seed" else 4) for name in KEM.answer_fields},
        )
        for n in range(2)
    ],
)
SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "titled": lambda text: f"Our answers, v2\nAlgorithm = toy\n{text}".encode(),
    "sections": lambda text: text.replace("count", "[ML-KEM-512]\ncount").encode(),
    "more fields": lambda text: text.replace("pk =", "remark = none\npk =").encode(),
    "lower": lambda text: text.lower().encode(),
    "upper": lambda text: text.upper().encode(),
    "tight": lambda text: text.replace(" = ", "=").replace("\n\n", "\n").strip().encode(),
    "loose": lambda text: text.replace(" = ", "\t=\u00a0 ").replace("\n", " \n\n  ").encode(),
    "comments": lambda text: text.replace("\n", " # café\n# more\n").encode("latin-1"),
}


def read(tmp_path, data):
    (tmp_path / "a.rsp").write_bytes(data)
    return rsp.read_file(tmp_path / "a.rsp", KEM)


@pytest.mark.parametrize("form", SAVED_AS)
def test_files_as_people_save_them(tmp_path, form):
    assert rsp.format_file("toy", read(tmp_path, SAVED_AS[form](SAMPLE))) == SAMPLE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("pk = A1A1A1A1", "pk = A1A1A1AG", "line 12: pk has 'G' at digit 8"),
        ("pk = A1A1A1A1", "pk = A1A1A1A", "line 12: pk has an odd number"),
        ("pk = A1A1A1A1", "pk = A1A1A1", "line 12: pk has 3 bytes"),
        ("pk = A1A1A1A1", "pk A1A1A1A1", "line 12: expected 'name = value'"),
        ("pk = A1A1A1A1", "pk =", "line 12: pk is empty"),
        ("pk = A1A1A1A1", "pq = A1", "line 10: entry 1 has no pk"),
        pytest.param("count = 1", f"count = {10**400}", "line 10: .* 18 digits", id="huge"),
        pytest.param("count = 1", "\n" * rsp.MAX_LINES, "1,000,000 lines", id="long"),
        ("ss = A1A1A1A1", "", "line 10: entry 1 has no ss"),
        ("count = 1", "", "line 11: seed has no 'count ='"),
        ("count = 1", "count = one", "line 10: count must be a number"),
        ("seed = A0A0", "seed = A0", "line 4: seed has 47 bytes"),
        (SAMPLE, "# nothing", "has no entries"),
    ],
)
def test_damage_is_refused_with_its_line(tmp_path, old, new, message):
    with pytest.raises(MupqError, match=message):
        read(tmp_path, SAMPLE.replace(old, new).encode())


def test_write_then_check_on_the_target(pqcortex, catalog, tmp_path):
    file, name = tmp_path / "kat.rsp", "ml-kem-512/m4fspeed"
    assert pqcortex("testvectors", name, "--write-kat", file, "--count", 3).status == 0
    first, _, third = rsp.read_file(file, KEM)
    assert rsp.digest([first]) == catalog.one(name).scheme.kat.first

    file.write_text(rsp.format_file("out of order", [third, first]))
    assert pqcortex("testvectors", name, "--kat", file).status == 0
    done = pqcortex("testvectors", "ml-kem-768/m4fspeed", "--kat", file)
    done.assert_exit(1, "pk has 800 bytes, but this scheme's has 1184")

    first.values["ct"] = first.values["ct"][:9] + b"?" + first.values["ct"][10:]
    file.write_text(rsp.format_file("altered", [third, first]))
    done = pqcortex("testvectors", name, "--kat", file)
    done.assert_exit(1, "line 14: entry 0, ct differs at byte 9")


def test_answers_that_give_their_coins(pqcortex, tmp_path):
    d, z, msg = (bytes([n]) * 32 for n in range(3))
    pk, sk = ML_KEM_512._keygen_internal(d, z)
    ss, ct = ML_KEM_512._encaps_internal(pk, msg)
    ct_n = ct[::-1]
    values = {"z": z, "d": d, "msg": msg, "seed": bytes(48), "pk": pk, "sk": sk, "ct_n": ct_n}
    values |= {"ss_n": ML_KEM_512.decaps(sk, ct_n), "ct": ct, "ss": ss}

    def check(name, **changed):
        (tmp_path / "a.rsp").write_text(str(rsp.Entry(0, values | changed)))
        return pqcortex("testvectors", f"{name}/m4fspeed", "--kat", tmp_path / "a.rsp")

    done = check("ml-kem-512")
    assert (done.status, "match (not used: seed)" in done.out + done.err) == (0, True)
    assert "ss_n differs" in check("ml-kem-512", ss_n=ss).err
    check("kyber512").assert_exit(1, "pk differs", "round 3")


def test_the_testvectors_image_gives_pqm4s_digest(catalog, workshop):
    image = workshop.get(Order(Target(), catalog.one("ml-kem-768"), App("testvectors")))
    text = SimulatorRunner("stm32f407").run(image).text
    expected = "4b0bbc22ddb93af32d02ab75be75a76bf0f52ba5139d4749f15c5d5ee05da471"
    assert hashlib.sha3_256(text.encode()).hexdigest() == expected
