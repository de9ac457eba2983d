"""Installs the game into a clean environment outside the checkout, and plays a battle there.

python scripts/check_install.py wheel sdist git
"""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIMEOUT = 600

# The screen needs its stylesheet and the tutorial its lessons, so both are opened, in Russian.
OPEN_A_LESSON = """
import asyncio
from firephase import load_ruleset
from firephase_client.hosting.embedded import Embedded
from firephase.locales import set_language
from firephase_client.settings import Settings
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.menu import main_menu

async def main():
    set_language("ru")
    async with Embedded(load_ruleset()) as hosting:
        app = Firephase(main_menu, Settings(), hosting)
        async with app.run_test() as pilot, asyncio.timeout(60):
            while "меню" not in app.export_screenshot():
                await pilot.press("enter")
                await pilot.pause(0.3)

asyncio.run(main())
"""


def run(*command: object) -> str:
    words = [str(word) for word in command]
    return subprocess.run(
        words, check=True, stdout=subprocess.PIPE, text=True, timeout=TIMEOUT
    ).stdout


def source(kind: str) -> str:
    """What to give to pip. The git URL has what is committed, and the others the working tree."""
    if kind == "git":
        return f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "build", f"--{kind}", "--outdir", kind, ROOT)
    return str(next(Path(kind).iterdir()))


def play_a_battle(firephase: Path) -> str:
    serve = [firephase, "serve", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.findall(r"127\.0\.0\.1:\d+", server.stdout.readline())[0]
            bot = [firephase, "bot", address, "trial", "--pace", "0"]
            with subprocess.Popen(bot, stdout=subprocess.DEVNULL) as first:
                try:
                    run(*bot)
                finally:
                    first.terminate()
        finally:
            server.terminate()
    run(firephase, "export", "trial", "trial.html")  # which needs the page's own files
    run(firephase, "export", "trial", "trial.jsonl")
    return run(firephase, "verify", "trial.jsonl")


def check(kind: str) -> None:
    venv.create("env", with_pip=True)
    tools = Path("env", "bin").resolve()
    run(tools / "pip", "install", "--quiet", "--disable-pip-version-check", source(kind))
    verdict = play_a_battle(tools / "firephase")
    assert "not finished" not in verdict, verdict
    run(tools / "python", "-c", OPEN_A_LESSON)
    print(f"{kind}: installed, and played a battle. {verdict.splitlines()[1]}")


for wanted in sys.argv[1:] or ["wheel"]:
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ.update(FIREPHASE_HOME=str(Path(folder, "home")), LANGUAGE="en")
        check(wanted)
