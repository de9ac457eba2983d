"""The first release is told that it cannot have house rules, and is never given a wrong battle."""

from tests.support.processes import firephase, one_line


def test_its_client_is_refused_before_it_takes_a_seat(processes, release):
    server = processes.serve()
    processes.start("bot", server.address, "friday", "--house-rules", "cover").says("plays")
    for command in (("bot",), ("watch", "--plain")):
        old = processes.start(*command, server.address, "friday", program=(release.firephase,))
        assert (old.wait(), "update the older" in old.err) == (1, True)


def test_its_server_is_not_asked_for_what_it_would_leave_out(processes, release):
    server = processes.serve(program=(release.firephase,))
    assert "update the older" in one_line(
        firephase("bot", server.address, "a", "--house-rules", "cover")
    )
    assert "none" in one_line(firephase("watch", server.address, "--plain"))
