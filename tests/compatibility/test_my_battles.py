"""Today's list of battles, and correspondence, against the first release's server."""

import json

from tests.support.processes import firephase, one_line


def test_an_old_server_tells_whose_turn_it_is_and_opens_no_correspondence(processes, release):
    server = processes.serve(program=(release.firephase,))
    bot = ("bot", server.address, "friday", "--one-turn", "--pace", 0)
    assert "update the older one" in one_line(firephase(*bot, "--days", 3))
    for side in ("steel", "empire"):
        assert firephase(*bot, "--side", side).returncode == 0
    (row,) = json.loads(firephase("battles", "--json").stdout)
    assert (row["status"], row["side"], row["your_turn"]) == ("running", "steel", True)
