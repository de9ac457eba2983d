"""The OpenSSH client on a pseudo-terminal, with nothing of the user's own set-up."""

import fcntl
import os
import signal
import struct
import subprocess
import termios
from contextlib import AbstractContextManager, suppress

import pyte

from tests.support.processes import PATIENCE, wait_for


def keygen(*arguments):
    command = ["ssh-keygen", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


class SshClient(AbstractContextManager):
    """Starts a server, and logs in to its SSH port."""

    def __init__(self, folder, processes, *options, port=0, **variables):
        self._folder, self._logins = folder, []
        self.server = processes.serve("--ssh-port", port, *options, **variables)
        self.port = int(self.server.says(r"ssh -p (\d+) name@127.0.0.1\n")[1])
        self.known_hosts = folder / "known_hosts"
        if not self.known_hosts.exists():
            key = keygen("-y", "-f", processes.data / "ssh_host_key")
            self.known_hosts.write_text(f"[127.0.0.1]:{self.port} {key}")

    def __exit__(self, *_):
        for login in self._logins:
            login.hang_up()

    def key(self, name):
        if not (path := self._folder / f"{name}.key").exists():
            keygen("-q", "-t", "ed25519", "-N", "", "-f", path)
        return path

    def options(self, key=None):
        settings = {
            "Port": self.port,
            "UserKnownHostsFile": self.known_hosts,
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "yes",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": key or "none",
        }
        return ["-F", os.devnull, *(f"-o{name}={value}" for name, value in settings.items())]

    def run(self, *arguments, program="ssh"):
        return subprocess.run(
            [program, *self.options(self.key("ann")), *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def log_in(self, name, key=None, *options):
        self._logins.append(Login(["ssh", *self.options(key), *options, f"{name}@127.0.0.1"]))
        return self._logins[-1]


class _Screen(pyte.Screen):
    def report_device_status(self, *_, **__):
        pass


class Login:
    def __init__(self, command):
        self._master, slave = os.openpty()
        self._screen = _Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        self.output, self._keys_unanswered = b"", False
        self._size(80, 24)
        self.popen = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color"},
            start_new_session=True,
        )
        os.close(slave)
        os.set_blocking(self._master, False)

    @property
    def lines(self):
        with suppress(OSError):
            while data := os.read(self._master, 65536):
                self.output += data
                self._stream.feed(data)
        return self._screen.display

    @property
    def text(self):
        return "\n".join(self.lines)

    def sees(self, text):
        self._keys_unanswered = False
        try:
            wait_for(lambda: any(text in line for line in self.lines), text)
        except AssertionError as error:
            error.add_note("\n".join(self.lines))
            raise
        return self

    def type(self, keys):
        self._keys_unanswered = True
        os.write(self._master, keys if isinstance(keys, bytes) else keys.encode())
        return self

    def click(self, text):
        assert not self._keys_unanswered, "a key may still move the text: see its effect first"
        y, line = next((y, line) for y, line in enumerate(self.sees(text).lines) if text in line)
        place = f"{line.index(text) + 1};{y + 1}"
        return self.type(f"\x1b[<0;{place}M\x1b[<0;{place}m")

    def resize(self, columns, rows):
        self._screen.resize(rows, columns)
        self._size(columns, rows)
        self.popen.send_signal(signal.SIGWINCH)

    def ends(self):
        wait_for(lambda: self.lines and self.popen.poll() is not None, "ssh to end")
        assert self.lines
        return self.popen.returncode

    def hang_up(self):
        self.popen.kill()
        self.popen.wait()
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def _size(self, columns, rows):
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
