"""The client in docs/protocol.md, which has none of our code, plays and checks a battle."""

import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

from firephase.protocol.entries import Body
from firephase.protocol.messages import Reply, Request
from firephase.protocol.problems import Problem
from firephase.rules.model.events import Event
from firephase.rules.model.orders import Order
from tests.support.processes import PATIENCE
from tests.support.servers import YARD

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")


def test_the_documented_client_plays_a_battle(processes, tmp_path):
    (program,) = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert "firephase" not in program
    (mission := tmp_path / "yard.toml").write_text(YARD)
    server = processes.serve()
    bot = processes.start("bot", server.address, "friday", "--mission", mission, "--pace", 0)
    bot.says("plays")
    command = [sys.executable, "-c", program, f"ws://{server.address}", "friday"]
    printed = subprocess.check_output(command, text=True, timeout=PATIENCE)
    assert bot.wait() == 0
    assert "dice" in printed
    ours = processes.start("watch", server.address, "friday", "--plain")
    assert printed.split()[-1] == ours.says(r"Last hash: (\w{64})")[1]


def test_the_page_names_every_message_field_and_refusal():
    rows = [line for line in PAGE.splitlines() if line.startswith("- `")]
    for kind in (
        kind for union in (Request, Reply, Body, Order, Event) for kind in get_args(union)
    ):
        own = [row for row in rows if row.startswith(f"- `{kind.__struct_config__.tag}`")]
        fields = kind.__struct_fields__
        assert any(all(re.search(f"`{field}\\??`", row) for field in fields) for row in own), kind
    assert [code for code in Problem if f"`{code}`" not in PAGE] == []
