"""Return codes, as people type them."""

import pytest

from firephase.protocol.messages import Player
from firephase_server.guests import Guests

CODE = "nct9-36bk-qdnh"


@pytest.fixture
def guests(tmp_path):
    guests = Guests(tmp_path)
    (seats := guests.by_code("ann", CODE).home / "seats").mkdir(parents=True)
    (seats / f"{'a' * 64}.json").touch()
    return guests


@pytest.mark.parametrize(
    "login",
    [
        f"ann+{CODE}",
        "ann+nct936bkqdnh",
        "ann+NCT9 36BK QDNH",
        "ann+nct9–36bkqdnh.",
        f"ann++{CODE}",
        f"ann-{CODE}",
        "annnct936bkqdnh",
    ],
)
def test_a_code_is_taken_however_it_is_typed(guests, login):
    name, typed = guests.read_login(login)
    assert (name, guests.by_code(name, typed).login) == ("ann", f"ann+{CODE}")
    assert guests.by_code(name, typed).seats == {"a" * 64}


@pytest.mark.parametrize(
    ("login", "name"),
    [
        ("ann+nct936bkqdn", "ann"),
        (f"ann+{CODE}x+y", "ann"),
        (f"+{CODE}", "guest"),
        (CODE, "guest"),
        ("anna-mary-jane", "anna-mary-jane"),
    ],
)
def test_no_part_of_a_code_is_ever_a_name(guests, login, name):
    assert guests.read_login(login)[0] == name


def test_a_new_code_has_the_seats_and_the_old_one_none(guests):
    assert guests.readmit(Player("bob", "b" * 64)) is None
    login = guests.readmit(Player("ann", "a" * 64))
    assert guests.by_code("ann", f"ssh {login}@host").seats == {"a" * 64}
    assert not guests.by_code("ann", CODE).home.exists()
