"""Installs the game into a clean environment outside the checkout, and plays a battle there.

python scripts/check_install.py wheel sdist git lowest

`lowest` is the wheel with the oldest libraries that pyproject.toml allows.
"""

import contextlib
import os
import re
import select
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT = 600

# The screen needs its stylesheet and the tutorial its lessons, so both are opened, in Russian.
OPEN_A_LESSON = """
import asyncio
from firephase import load_ruleset
from firephase_client.hosting.embedded import Embedded
from firephase.locales import set_language
from firephase_client.user.settings import Settings
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.menu import main_menu

async def main():
    set_language("ru")
    async with Embedded(load_ruleset()) as hosting:
        app = Firephase(main_menu, Settings(), hosting)
        async with app.run_test() as pilot, asyncio.timeout(60):
            while "меню" not in app.export_screenshot():
                if getattr(app.screen, "listening", False):
                    await pilot.press("enter")
                await asyncio.sleep(0.01)

asyncio.run(main())
"""


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(
        words, check=True, stdout=subprocess.PIPE, text=True, timeout=TIMEOUT
    ).stdout


def lowest_versions() -> list[str]:
    """Every dependency, pinned to its lower bound. One that has none is an error."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    needs = [Requirement(line) for line in project["dependencies"]]
    bounds = {n.name: each.version for n in needs for each in n.specifier if each.operator == ">="}
    if unbounded := {need.name for need in needs} - bounds.keys():
        sys.exit(f"pyproject.toml gives no lower bound for {', '.join(sorted(unbounded))}")
    return [f"{name}=={version}" for name, version in bounds.items()]


def sources(kind: str) -> list[str]:
    """What to give to pip. The git URL has what is committed, and the others the working tree."""
    if kind == "git":
        return [f"git+{ROOT.as_uri()}"]
    if kind == "lowest":
        return [*sources("wheel"), *lowest_versions()]
    run(sys.executable, "-m", "build", f"--{kind}", "--outdir", kind, ROOT)
    return [str(next(Path(kind).iterdir()))]


def address_from(server: subprocess.Popen[str], command: str) -> str:
    """The address in the next line of the server's invitation that has this command."""
    return next(found[1] for line in server.stdout if (found := re.search(command, line)))


def play_a_battle(firephase: Path) -> str:
    """One bot comes by the server's own port, and the other through SSH."""
    serve = [firephase, "serve", "--port", "0", "--ssh-port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            direct = address_from(server, r"firephase join (\S*127\.0\.0\.1:\d+)")
            by_ssh = address_from(server, r"firephase join (ssh://\S+)")
            one, other = ([firephase, "bot", at, "trial", "--pace", "0"] for at in (direct, by_ssh))
            with subprocess.Popen(one, stdout=subprocess.DEVNULL) as first:
                try:
                    run(*other)
                finally:
                    first.terminate()
        finally:
            server.terminate()
    run(firephase, "export", "trial", "trial.html")  # which needs the page's own files
    run(firephase, "export", "trial", "trial.jsonl")
    return run(firephase, "verify", "trial.jsonl")


def open_the_screen(firephase: Path) -> None:
    """On a real terminal, since a test's driver skips the code that reads and writes one."""
    ours, theirs = os.openpty()
    variables = os.environ | {"TERM": "xterm", "COLUMNS": "80", "LINES": "24"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([firephase, "play", "skirmish"], env=variables, **streams) as game:
        os.close(theirs)
        shown = b""
        try:
            with contextlib.suppress(OSError):  # The game has ended.
                while b"Turn" not in shown and select.select([ours], [], [], TIMEOUT)[0]:
                    if not (more := os.read(ours, 1 << 16)):
                        break
                    shown += more
        finally:
            game.kill()
            os.close(ours)
    assert b"Turn" in shown, shown.decode(errors="replace")


def check(kind: str) -> None:
    venv.create("env", with_pip=True)
    tools = Path("env", "bin").resolve()
    run(tools / "pip", "install", "--quiet", "--disable-pip-version-check", *sources(kind))
    verdict = play_a_battle(tools / "firephase")
    assert "not finished" not in verdict, verdict
    if sys.platform != "win32":
        open_the_screen(tools / "firephase")
    run(tools / "python", "-c", OPEN_A_LESSON)
    print(f"{kind}: installed, and played a battle. {verdict.splitlines()[1]}")


for wanted in sys.argv[1:] or ["wheel"]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.update(FIREPHASE_HOME=str(Path(folder, "home")), LANGUAGE="en")
        os.environ["FIREPHASE_NO_DISCOVERY"] = "1"
        check(wanted)
