"""This user's battles from the command line: listing them, waiting for one, and removing one."""

import asyncio

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.names import folded
from firephase_client.address import same_address
from firephase_client.failure import Failure, require_yes
from firephase_client.hosting.embedded import Embedded
from firephase_client.launch.asking import entering, server_at
from firephase_client.my_battles.battle import MyBattle, local_battles
from firephase_client.my_battles.removing import question, remove, withdraw
from firephase_client.my_battles.watch import BattleTracker

_PATIENCE = 3  # seconds: a shell's prompt may be waiting


async def own_battles(*, wait: bool = False) -> list[MyBattle]:
    """Lists this user's battles as their servers have them, those that wait for him first.

    With `wait`, it returns only once one on a server does. It raises `Failure` if none ever can.
    """
    watch = BattleTracker()
    watch.read_seats()
    await watch.ask(_PATIENCE)
    if wait and not await _one_waits(watch):
        raise Failure(_("You have no battle on a server to wait for. See: firephase battles"))
    async with Embedded() as hosting:
        local = local_battles(hosting.solo_battles())
    return sorted([*watch.battles, *local], key=lambda battle: battle.rank)


async def _one_waits(watch: BattleTracker) -> bool:
    """Keeps asking the servers until a battle waits for him, or until none is left that could."""
    heard = asyncio.Event()
    watch.listeners.append(heard.set)
    async with asyncio.TaskGroup() as tasks:
        asking = tasks.create_task(watch.run())
        while not (waits := any(battle.waits for battle in watch.battles)):
            if not any(battle.may_yet_wait for battle in watch.battles):
                break
            await heard.wait()
            watch.read_seats()  # He may have seen a battle's end in another window.
            heard.clear()
        asking.cancel()
    return waits


async def forget_battle(name: str, address: str | None, *, asking: bool) -> None:
    """Does what My battles does to remove it. Raises `Failure`."""
    battle = _the_one(await own_battles(), name, address)
    heading, text, _yes = question(battle)
    if asking:
        require_yes(heading, text, "--yes")
    if battle.may_withdraw:
        server = server_at(battle.address)
        await entering(server, lambda _password: withdraw(server, battle))
    async with Embedded() as hosting:
        remove(battle, hosting.remove_solo)
    print(_("{battle} is removed from your battles.").format(battle=plain(battle.name)))


def _the_one(battles: list[MyBattle], name: str, address: str | None) -> MyBattle:
    there = [b for b in battles if address is None or same_address(b.address, address)]
    exact = [battle for battle in there if battle.name == name]
    match exact or [battle for battle in there if folded(battle.name) == folded(name)]:
        case [battle]:
            return battle
        case []:
            raise Failure(_("You have no battle '{battle}'.").format(battle=name))
        case several:
            words = _("You have a battle '{battle}' at each of: {places}. Name one with --at.")
            places = ", ".join(battle.address or '""' for battle in several)
            raise Failure(words.format(battle=name, places=places))
