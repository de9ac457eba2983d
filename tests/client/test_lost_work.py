"""No command replaces or deletes somebody's work unasked, and two windows never undo each other."""

# ruff: noqa: F811

import asyncio
import io
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from firephase import ClaimWin, EndPhase, Resign, Side, load_ruleset, parse_scenario
from firephase.files.armies import SavedArmy
from firephase.files.scenarios import FORMAT
from firephase.files.text import FileError
from firephase.protocol.log import Log
from firephase.protocol.records import record_text, verify_record
from firephase_client.failure import Failure
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.hosting.stored import delete_stored
from firephase_client.my_battles.battle import WinOrLoss
from firephase_client.my_battles.results import results
from firephase_client.user import saved_armies as armies
from firephase_client.user.home import home, server_folder
from firephase_client.user.own_types import add_type, save_type, table_of
from firephase_client.user.saving import AnotherBattle, save_battle
from firephase_client.user.shelf import shelf_folder, shelve
from firephase_server.storage.store import FILE_NAME, Store
from tests.support.commands import firephase  # noqa: F401
from tests.support.logs import aimed, begun, give, write
from tests.support.servers import YARD, end

FORMATS = Path(__file__).parents[1] / "formats"


class Keyboard(io.BytesIO):
    def isatty(self):
        return True


def typing(text):
    """A terminal at which this is typed."""
    return io.TextIOWrapper(Keyboard(text.encode()))


def typing_after(meanwhile, text):
    """The same, but something happens while the command waits for it."""

    class Slow(Keyboard):
        def readline(self, size=-1):
            meanwhile()
            return super().readline(size)

        read1 = readline

    return io.TextIOWrapper(Slow(text.encode()))


@pytest.fixture
def hosted():
    """The user hosts the unfinished battle `yard`. It returns whether that is still there."""
    server_folder().mkdir(parents=True)
    shutil.copy(FORMATS / "format-2" / FILE_NAME, server_folder())

    def still_there():
        with closing(Store(server_folder())) as store:
            return store.has("yard")

    return still_there


def first_entries(log, n):
    earlier = Log(log.entries[0])
    for entry in log.entries[1:n]:
        earlier.append(entry, earlier.check(entry))
    return earlier


@pytest.mark.parametrize("name", ["battle.jsonl", "battle.html"])
def test_only_an_earlier_copy_of_the_same_battle_is_replaced_unasked(tmp_path, name):
    log, file = aimed(), tmp_path / name
    earlier, other = first_entries(log, 3), verify_record(FORMATS / "format-1" / "yard.jsonl")
    for each in (earlier, log, log):
        save_battle(each, file)
    whole = file.read_bytes()
    for each in (earlier, other):
        with pytest.raises(AnotherBattle):
            save_battle(each, file)
    assert file.read_bytes() == whole
    save_battle(earlier, file, force=True)
    assert file.read_bytes() != whole


@pytest.mark.parametrize("version", [1, 2])
def test_a_record_of_an_earlier_release_is_known_as_the_same_battle(tmp_path, version):
    file = Path(shutil.copy(FORMATS / f"format-{version}" / "yard.jsonl", tmp_path))
    save_battle(log := verify_record(file), file)
    assert file.read_text() == record_text(log.entries)


@pytest.mark.parametrize("added", ["My notes\n", record_text(aimed().entries)], ids=range(2))
def test_a_record_that_was_added_to_is_no_mere_copy(tmp_path, added):
    (file := tmp_path / "a.jsonl").write_text(record_text(aimed().entries) + added)
    with pytest.raises(AnotherBattle):
        save_battle(aimed(), file)


def test_export_asks_before_it_replaces_another_battle(firephase, hosted, monkeypatch):
    save_battle(aimed(), file := Path("a.jsonl"))
    before = file.read_bytes()
    said = firephase("export yard a.jsonl")
    assert (said.status, "--force" in said.err, file.read_bytes()) == (1, True, before)
    monkeypatch.setattr("sys.stdin", typing("\ny\n"))
    assert (firephase("export yard a.jsonl").status, file.read_bytes()) == (1, before)
    assert firephase("export yard a.jsonl").status == 0
    assert file.read_bytes() != before
    file.write_bytes(before)
    assert firephase("export yard a.jsonl --force").status == 0
    assert file.read_bytes() != before
    assert "left alone" in firephase("export yard farm.toml --force").err


def test_delete_asks_and_names_the_battle_as_it_is_spelt(firephase, hosted, monkeypatch):
    said = firephase("delete YARD")
    assert (said.status, hosted()) == (1, True)
    assert "Delete yard? It is not finished. Players: " in said.err
    assert "--yes" in said.err
    monkeypatch.setattr("sys.stdin", typing("\ny\n"))
    assert (firephase("delete YARD").status, hosted()) == (1, True)
    assert (firephase("delete YARD").status, hosted()) == (0, False)


def test_delete_with_yes_does_not_ask(firephase, hosted):
    assert (firephase("delete yard --yes").status, hosted()) == (0, False)


def test_a_yes_is_only_for_the_battle_that_was_asked_about(hosted, monkeypatch):
    monkeypatch.setattr("sys.stdin", typing_after(lambda: delete_stored(None, "yard"), "y\n"))
    with pytest.raises(Failure, match="changed meanwhile"):
        delete_stored(None, "yard", asking=True)


async def test_deleting_a_solo_battle_keeps_its_result():
    async with Embedded(load_ruleset()) as hosting:
        seats = await start_solo(hosting, parse_scenario(YARD), Side.STEEL, "Ann", "random")
        following = asyncio.create_task(seats.run())
        assert await seats.order(Side.STEEL, Resign()) is None
        await end(following)
    delete_stored(None, seats.view.log.opened.battle)
    assert [result.outcome for result in results([])] == [WinOrLoss.LOST]


def test_resolve_leaves_a_file_that_changed_while_the_dice_were_thrown(firephase, monkeypatch):
    monkeypatch.setattr(
        "sys.stdin", typing_after(lambda: Path("new.toml").write_text("#"), "1\n" * 9)
    )
    said = firephase("resolve farm.toml tank gunner --weapon khshal-gun --ask --write new.toml")
    assert (said.status, Path("new.toml").read_text()) == (1, "#")
    assert "changed meanwhile" in said.err


def test_verify_says_that_a_claim_or_a_time_out_rests_on_the_hosts_word(firephase):
    timed = begun(clock=60)
    write(timed, timed.ordered(Side.STEEL, EndPhase(), by_clock=True))
    claimed, resigned = (give(begun(), Side.EMPIRE, order) for order in (ClaimWin(), Resign()))
    for log, said in ((timed, True), (claimed, True), (resigned, False)):
        save_battle(log, Path("a.jsonl"), force=True)
        done = firephase("verify a.jsonl")
        assert (done.status, "host's word" in done.out) == (0, said)


def test_armies_whose_names_are_alike_each_have_a_file():
    names = ["Tanks+", "Tanks-", "Tanks ", "tanks", "TANKS", "Tanks--2", "Straße", "STRASSE", "?"]
    saved = [SavedArmy(Side.STEEL, name, {"khshal": n}) for n, name in enumerate(names, 1)]
    with ThreadPoolExecutor(4) as windows:
        list(windows.map(armies.save_army, saved))
    armies.save_army(SavedArmy(Side.STEEL, "Tanks-", {"khshal": 20}))
    kept = {army.name: army.units["khshal"] for army in armies.saved_armies(Side.STEEL).values()}
    assert kept == {name.strip(): n for n, name in enumerate(names, 1)} | {"Tanks-": 20}


@pytest.mark.parametrize("text", ["format = 99", "side = ", 'side = "empire"\nunits = {}'])
def test_an_army_is_never_saved_over_a_file_that_is_not_its_own(text):
    (home() / "armies").mkdir(parents=True)
    (file := home() / "armies" / "steel-tanks.toml").write_text(text)
    armies.save_army(army := SavedArmy(Side.STEEL, "tanks", {"khshal": 1}))
    assert file.read_text() == text
    assert army in armies.saved_armies(Side.STEEL).values()


def test_two_windows_keep_each_others_types_and_changes():
    rules, file = load_ruleset(), shelf_folder() / "mine.toml"
    like = rules.types["steel-sniper"]
    table = table_of(rules, like)
    assert [add_type(file, "Scout", like, table)[1] for _ in range(2)] == ["scout", "scout-2"]
    save_type(file, "scout", like, table | {"name": "Ranger"}, table)
    after = save_type(file, "scout", like, table | {"cost": 77}, table)
    assert table_of(after, after.types["scout"]) == table | {"name": "Ranger", "cost": 77}


def test_a_mission_in_the_newest_format_goes_on_the_shelf(tmp_path):
    (file := tmp_path / "farm.toml").write_text(f"format = {FORMAT + 1}\n{YARD}")
    with pytest.raises(FileError, match=f"is newer than {FORMAT}"):
        shelve(file)
    file.write_text(f"format = {FORMAT}\n{YARD}")
    assert shelve(file).read_text() == file.read_text()


def test_a_hidden_file_on_the_shelf_is_not_replaced(tmp_path):
    shelf_folder().mkdir(parents=True)
    (shelf_folder() / ".farm.toml").write_text("# mine")
    (tmp_path / ".farm.toml").write_text(YARD)
    with pytest.raises(FileError, match="another file of this name"):
        shelve(tmp_path / ".farm.toml")
