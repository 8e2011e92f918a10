"""Just enough of TLS 1.3 (RFC 8446) to take either side of a handshake whose key exchange is
X25519MLKEM768, with AES-128-GCM and Ed25519. It checks no certificate: it is for tests alone."""

import hashlib
import hmac

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

CHANGE_CIPHER_SPEC, ALERT, HANDSHAKE, DATA = 20, 21, 22, 23
CLIENT_HELLO, SERVER_HELLO, EXTENSIONS, CERTIFICATE, VERIFY, FINISHED = 1, 2, 8, 11, 15, 20
GROUPS, SIGNATURES, VERSIONS, KEY_SHARE = 10, 13, 43, 51
TLS_1_2, TLS_1_3 = b"\x03\x03", b"\x03\x04"
GROUP, SUITE, ED25519 = b"\x11\xec", b"\x13\x01", b"\x08\x07"


def vector(width, data):
    return len(data).to_bytes(width, "big") + data


def split(width, data):
    """The vector at the front, and what follows it."""
    end = width + int.from_bytes(data[:width], "big")
    return data[width:end], data[end:]


def pack_extensions(found):
    return vector(2, b"".join(n.to_bytes(2, "big") + vector(2, data) for n, data in found.items()))


def extension(wanted, packed):
    rest, _ = split(2, packed)
    while int.from_bytes(rest[:2], "big") != wanted:
        assert rest, f"no extension {wanted}"
        rest = split(2, rest[2:])[1]
    return split(2, rest[2:])[0]


def mac(key, data):
    return hmac.digest(key, data, "sha256")


def expand(secret, label, context=b"", size=32):
    info = size.to_bytes(2, "big") + vector(1, b"tls13 " + label) + vector(1, context)
    return mac(secret, info + b"\x01")[:size]


def next_stage(secret, added=bytes(32)):
    return mac(expand(secret, b"derived", hashlib.sha256().digest()), added)


class Direction:
    def __init__(self, secret):
        self.secret, self.count = secret, 0
        self.cipher = AESGCM(expand(secret, b"key", size=16))

    def nonce(self):
        self.count += 1
        iv = int.from_bytes(expand(self.secret, b"iv", size=12), "big")
        return (iv ^ self.count - 1).to_bytes(12, "big")


class Connection:
    def __init__(self, connected):
        self.socket, self.stream = connected, connected.makefile("rb")
        self.transcript, self.pending = hashlib.sha256(), b""
        self.sending = self.receiving = None

    def send(self, kind, data):
        if self.sending:
            header = bytes([DATA]) + TLS_1_2 + (len(data) + 17).to_bytes(2, "big")
            sealed = self.sending.cipher.encrypt(self.sending.nonce(), data + bytes([kind]), header)
            self.socket.sendall(header + sealed)
        else:
            self.socket.sendall(bytes([kind]) + TLS_1_2 + vector(2, data))

    def receive(self, wanted):
        while True:
            header = self.stream.read(5)
            assert header, "the peer hung up"
            kind, data = header[0], self.stream.read(int.from_bytes(header[3:], "big"))
            if kind == DATA:
                data = self.receiving.cipher.decrypt(self.receiving.nonce(), data, header)
                *content, kind = data.rstrip(b"\0")
                data = bytes(content)
            assert kind != ALERT, f"the peer sent alert {data[1]}"
            if kind == wanted:
                return data

    def send_message(self, kind, body):
        self.transcript.update(message := bytes([kind]) + vector(3, body))
        self.send(HANDSHAKE, message)

    def receive_message(self, kind):
        while len(self.pending) < 4 + int.from_bytes(self.pending[1:4], "big"):
            self.pending += self.receive(HANDSHAKE)
        assert self.pending[0] == kind
        body, self.pending = split(3, self.pending[1:])
        self.transcript.update(bytes([kind]) + vector(3, body))
        return body

    def directions(self, secret, stage):
        """The client's, and the server's."""
        labels = (b"%s %s traffic" % (side, stage) for side in (b"c", b"s"))
        return [Direction(expand(secret, label, self.transcript.digest())) for label in labels]

    def finished(self, direction):
        return mac(expand(direction.secret, b"finished"), self.transcript.digest())

    def require_finished(self):
        expected = self.finished(self.receiving)
        assert self.receive_message(FINISHED) == expected

    def connect(self, share, decapsulate):
        offer = {GROUPS: vector(2, GROUP), SIGNATURES: vector(2, ED25519)}
        offer |= {VERSIONS: vector(1, TLS_1_3), KEY_SHARE: vector(2, GROUP + vector(2, share))}
        choices = vector(1, b"") + vector(2, SUITE) + vector(1, b"\0")
        self.send_message(CLIENT_HELLO, TLS_1_2 + bytes(32) + choices + pack_extensions(offer))
        answer = extension(KEY_SHARE, self.receive_message(SERVER_HELLO)[38:])
        assert answer[:2] == GROUP

        secret = next_stage(mac(b"", bytes(32)), decapsulate(split(2, answer[2:])[0]))
        self.sending, self.receiving = self.directions(secret, b"hs")
        for kind in (EXTENSIONS, CERTIFICATE, VERIFY):
            self.receive_message(kind)
        self.require_finished()
        later = self.directions(next_stage(secret), b"ap")
        self.send_message(FINISHED, self.finished(self.sending))
        self.sending, self.receiving = later

    def accept(self, encapsulate, certificate, key):
        session, rest = split(1, self.receive_message(CLIENT_HELLO)[34:])
        offered = split(2, extension(KEY_SHARE, split(1, split(2, rest)[1])[1]))[0]
        assert offered[:2] == GROUP
        share, shared = encapsulate(split(2, offered[2:])[0])
        chosen = pack_extensions({VERSIONS: TLS_1_3, KEY_SHARE: GROUP + vector(2, share)})
        self.send_message(
            SERVER_HELLO, TLS_1_2 + bytes(32) + vector(1, session) + SUITE + b"\0" + chosen
        )

        secret = next_stage(mac(b"", bytes(32)), shared)
        self.receiving, self.sending = self.directions(secret, b"hs")
        self.send_message(EXTENSIONS, vector(2, b""))
        self.send_message(CERTIFICATE, b"\0" + vector(3, vector(3, certificate) + vector(2, b"")))
        signed = b" " * 64 + b"TLS 1.3, server CertificateVerify\0" + self.transcript.digest()
        self.send_message(VERIFY, ED25519 + vector(2, key.sign(signed)))
        self.send_message(FINISHED, self.finished(self.sending))
        later = self.directions(next_stage(secret), b"ap")
        self.require_finished()
        self.receiving, self.sending = later
