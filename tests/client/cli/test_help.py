import pytest

from firephase import __version__
from firephase_client.cli.group import MODULES, subcommand
from tests.support.processes import firephase, one_line


@pytest.mark.parametrize("name", MODULES)
def test_each_commands_help_has_an_example_of_it(name):
    command = subcommand(name)
    assert f"firephase {name}" in f"{command.help}{command.epilog}".partition("Example")[2]


def test_a_command_waits_for_no_other_commands_module():
    imported = firephase("verify", "--help", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "firephase.protocol.records" in imported
    assert "firephase_client.reports" not in imported and "firephase_server" not in imported


def test_version():
    assert firephase("--version").stdout == f"firephase {__version__}\n"


def test_wrong_usage_is_status_2():
    done = firephase("play", "skirmish", "--against", "veterran")
    assert done.returncode == 2
    assert "did you mean 'veteran'?" in done.stderr


def test_a_shell_gets_a_script_and_then_completions():
    assert "_FIREPHASE_COMPLETE=bash_complete" in firephase("completion", "bash").stdout
    asking = {"_FIREPHASE_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    assert firephase(**asking, COMP_WORDS="firephase play sk").stdout == "plain,skirmish\n"


@pytest.mark.parametrize("option", ["play --against", "bot --level", "simulate --steel"])
def test_a_bots_level_is_completed(option):
    asking = {"_FIREPHASE_COMPLETE": "bash_complete", "COMP_CWORD": "3"}
    assert firephase(**asking, COMP_WORDS=f"firephase {option} v").stdout == "plain,veteran\n"


def test_bytes_that_are_not_text_get_one_line():
    assert "encoding" in one_line(firephase("bot", "no address", "x", "--name", "a\udcff"))


@pytest.mark.parametrize("command", ["missions", "simulate skirmish --games 1"])
def test_no_command_is_stopped_by_a_narrow_encoding(command):
    done = firephase("--lang", "ru", *command.split(), PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "???" in done.stdout
