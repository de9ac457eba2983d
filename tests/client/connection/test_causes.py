"""A connection that cannot be made says why."""

import asyncio
import socket
import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519
from msgspec.structs import replace

from firephase.locales import set_language
from firephase_client.connection.causes import cause_of
from firephase_client.connection.link import Timing
from firephase_client.connection.websocket import remote
from firephase_client.problems import describe
from tests.support.servers import eventually


async def cause(address):
    with pytest.raises(ConnectionError) as raised:
        await replace(remote(address), timing=Timing(retry=0)).knock()
    return describe(raised.value, address)


async def answering(net, answer, **options):
    """The address of a port that says this to whatever it hears."""

    async def say(reader, writer):
        await reader.read(4096)
        writer.write(answer)
        writer.close()

    server = await asyncio.start_server(say, "127.0.0.1", 0, **options)
    net.callback(server.close)
    return f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


def resolve_to(monkeypatch, *ports):
    """Every name now has one loopback address for each of these ports."""
    found = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", port)) for port in ports]
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: found)


def closed_port(net):
    held = net.enter_context(socket.socket())
    held.bind(("127.0.0.1", 0))
    return held.getsockname()[1]


async def test_wss_to_a_server_with_no_proxy(net):
    await net.start()
    assert "leave out wss://" in await cause(f"wss://{net.address}")


@pytest.mark.parametrize(
    ("scheme", "answer", "words"),
    [
        ("ws", b"HTTP/1.1 502 Bad Gateway\r\n\r\n", "the server behind it does not (HTTP 502)"),
        ("ws", b"HTTP/1.1 404 Not Found\r\n\r\n", "a web server answers with HTTP 404"),
        ("ws", b"SSH-2.0-Firephase\r\n", "that is an SSH port, so put ssh://"),
        ("ws", b"220 mail\r\n", "not a Firephase server"),
        ("ws", b"", "the connection was closed"),
        ("wss", b"HTTP/1.1 400 Bad Request\r\n\r\n", "does not speak TLS"),
        ("tls", b"SSH-2.0-Firephase\r\n", "if it is an SSH port, put ssh://"),
        ("tls", b"", "its host may need to update it"),
    ],
)
async def test_something_else_answers(net, scheme, answer, words):
    assert words in await cause(f"{scheme}://{await answering(net, answer)}")


async def test_a_certificate_that_nobody_vouches_for(net, tmp_path):
    key, now = ed25519.Ed25519PrivateKey.generate(), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=localhost")
    issuer = x509.Name.from_rfc4514_string("CN=an authority")
    made = x509.CertificateBuilder(issuer, name, key.public_key(), 1, now, now + timedelta(1))
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    private = key.private_bytes(pem, form, serialization.NoEncryption())
    (file := tmp_path / "own.pem").write_bytes(private + made.sign(key, None).public_bytes(pem))
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(file)
    address = await answering(net, b"", ssl=tls)
    assert "its certificate is not trusted (unable" in await cause(f"wss://{address}")
    assert "put wss:// before it" in await cause(address)


async def test_a_name_with_two_addresses_and_the_server_down(net, monkeypatch):
    resolve_to(monkeypatch, closed_port(net), closed_port(net))
    assert "Cannot reach localhost: Connection refused." in await cause("localhost")
    set_language("ru")
    assert "refused" not in await cause("localhost")


@pytest.mark.parametrize(
    "text",
    [
        "[WinError 1225] Удаленный компьютер отклонил это сетевое подключение",
        "Multiple exceptions: [Errno 10051] Connect call failed, [Errno 10061] Connect call failed",
    ],
)
def test_windows_with_the_server_down(text):
    assert cause_of(OSError(text), "tls") == "Connection refused"


async def test_a_name_whose_first_address_is_silent_is_reached_by_its_second(net, monkeypatch):
    await net.start()
    silent = net.enter_context(socket.create_server(("127.0.0.1", 0), backlog=0))
    net.enter_context(socket.create_connection(silent.getsockname()))  # its queue is now full
    resolve_to(monkeypatch, silent.getsockname()[1], net.port)
    assert (await remote("localhost").knock()) is None


@pytest.mark.parametrize(
    ("scheme", "last_words"),
    [("tls", b""), ("ws", b""), ("ws", b"HTTP/1.1 503 Service Unavailable\r\n\r\n")],
)
async def test_a_server_that_is_restarting_is_tried_again(net, scheme, last_words):
    async def stop(reader, writer):
        await reader.read(4096)
        stopping.close()
        writer.write(last_words)
        writer.close()

    stopping = await asyncio.start_server(stop, "127.0.0.1", 0)
    net.port = stopping.sockets[0].getsockname()[1]
    server = replace(remote(f"{scheme}://127.0.0.1:{net.port}"), timing=Timing(retry=0.3))
    knocking = net.run(server.knock())
    await eventually(lambda: not stopping.is_serving())
    await net.start()
    assert await knocking is None
