"""The one key by which players know this server again, over TLS and SSH alike."""

import hmac
import ssl
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.asymmetric.rsa import RSAPrivateKey
from cryptography.hazmat.primitives.serialization import (
    Encoding,
    NoEncryption,
    PrivateFormat,
    PublicFormat,
)

from firephase.files.text import FileError, file_errors
from firephase.files.writing import write_file
from firephase.locales import _
from firephase.protocol.addresses import key_fingerprint

KEY_FILE = "ssh_host_key"
_CERTIFICATE_FILE = "certificate.pem"
# Clients compare the key and nothing else, so no clock can put the certificate out of date.
_VALID = datetime(2000, 1, 1, tzinfo=UTC), datetime(9999, 12, 31, tzinfo=UTC)

_Key = Ed25519PrivateKey | EllipticCurvePrivateKey | RSAPrivateKey


class HostKey(NamedTuple):
    """The key, in the form that each of its users takes."""

    fingerprint: str
    pem: bytes  # the private key
    tls: ssl.SSLContext

    @property
    def page_secret(self) -> str:
        """What the keys of the page's links follow from."""
        return hmac.digest(self.pem, b"links to the page", "sha256").hex()


def host_key(folder: Path) -> HostKey:
    """Reads the key of a folder that this server alone uses, or makes it. Raises `FileError`."""
    key = _read_or_make(folder / KEY_FILE)
    pem = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    certificate = folder / _CERTIFICATE_FILE  # `ssl` takes one only from a file
    write_file(certificate, pem + _certificate(key), private=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.minimum_version, tls.num_tickets = ssl.TLSVersion.TLSv1_3, 0
    with file_errors(folder / KEY_FILE):  # a key of the host's own may be too weak
        tls.load_cert_chain(certificate)
    public = key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH)
    return HostKey(key_fingerprint(public), pem, tls)


def _read_or_make(path: Path) -> _Key:
    if not path.exists():
        made = Ed25519PrivateKey.generate()
        text = made.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption())
        write_file(path, text, private=True)
    with file_errors(path), suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if isinstance(key := serialization.load_ssh_private_key(path.read_bytes(), None), _Key):
            return key
    words = _(
        "The server's key in {file} cannot be read. Put it back from a backup, "
        "since the players' seats belong to it, or delete it to make a new one."
    )
    raise FileError("", "", words.format(file=path))


def _certificate(key: _Key) -> bytes:
    name = x509.Name.from_rfc4514_string("CN=Firephase")
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, *_VALID)
    digest = None if isinstance(key, Ed25519PrivateKey) else hashes.SHA256()
    return unsigned.sign(key, digest).public_bytes(Encoding.PEM)
