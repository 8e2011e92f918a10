"""Run a NewHope key exchange between this script and an STM32F0DISCOVERY, real or simulated."""

import hmac
import secrets
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha3_256
from pathlib import Path

import newhope
from link import Kind, Line, Link, SimulatedLine

from mupq.build import Order, Program, Workshop
from mupq.elf import Image
from mupq.errors import MupqError, UsageError
from mupq.model.catalog import Catalog
from mupq.model.manifest import Parts
from mupq.model.targets import PLATFORMS, Target
from mupq.run.board import stamped
from mupq.run.flashers import PACKAGES, Flasher
from mupq.run.port import Port
from mupq.sim import Machine

HERE = Path(__file__).resolve().parent
PLATFORM = PLATFORMS["stm32f0discovery"]
ROLES = {"server": b"S", "client": b"C"}
PROOF_BYTES = 32
SECONDS_TO_BOOT = 0.2


def build() -> Path:
    parts = Parts((HERE / "board.c", HERE / "link.c"))
    parts += Catalog.load().one("newhope-usenix/m0").parts
    program = Program(
        "key_exchange", parts, has_main=True, random="common/random/seeded_chacha20.c"
    )
    return Workshop().get(Order(Target(PLATFORM), program))


@contextmanager
def connect(arguments: Namespace) -> Iterator[Line]:
    assert PLATFORM.chip and PLATFORM.flashing
    if not arguments.uart:
        if arguments.flasher or arguments.probe:
            raise UsageError("--flasher and --probe are for a board: add -u PORT")
        with Machine(PLATFORM.chip, build()) as machine:
            yield SimulatedLine(machine)
        return
    flasher = Flasher.find(arguments.flasher, PLATFORM.flashing, arguments.probe)
    with Port(arguments.uart) as port:

        def discard_input() -> None:
            port.read()

        flasher.write(stamped(Image(build()))[0], discard_input)
        time.sleep(SECONDS_TO_BOOT)
        yield port


def exchange(link: Link, role: str) -> bytes:
    """Agree on a key with the board in that role, and return it once both sides have proved it."""
    link.send(Kind.HELLO, ROLES[role] + secrets.token_bytes(32))
    if role == "server":
        answer, key = newhope.answer(link.receive(Kind.OFFER, newhope.OFFER_BYTES))
        link.send(Kind.ANSWER, answer)
    else:
        link.receive(Kind.READY, 0)
        offer, secret = newhope.offer()
        link.send(Kind.OFFER, offer)
        key = newhope.finish(link.receive(Kind.ANSWER, newhope.ANSWER_BYTES), secret)
    proof = link.receive(Kind.PROOF, PROOF_BYTES)
    link.send(Kind.PROOF, sha3_256(key + b"H").digest())
    if not hmac.compare_digest(proof, sha3_256(key + b"B").digest()):
        raise MupqError("the board holds another key")
    link.receive(Kind.AGREED, 0)
    return key


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--board-as", choices=ROLES, help="default: first one, then the other")
    parser.add_argument("-u", "--uart", metavar="PORT", help="flash a board, and talk on PORT")
    parser.add_argument("--flasher", choices=PACKAGES, help="default: the first that is installed")
    parser.add_argument("--probe", metavar="SERIAL", help="which ST-LINK to use")
    arguments = parser.parse_args()
    try:
        with connect(arguments) as line:
            link = Link(line)
            for role in [arguments.board_as] if arguments.board_as else ROLES:
                key = exchange(link, role)
                print(f"board as {role}: both sides proved that they hold {key.hex()}")
    except MupqError as error:
        print(f"exchange.py: {error}", file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
