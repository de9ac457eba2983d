"""Removing a solo battle, forgetting one on a server, or withdrawing one that nobody has joined."""

from collections.abc import Callable
from typing import NamedTuple

from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.messages import Status, WithdrawBattle, Withdrawn
from firephase_client.connection.link import Server
from firephase_client.my_battles.battle import MyBattle, Silence
from firephase_client.my_battles.results import keep_result, result_of
from firephase_client.seats.seat import forget_seat


class RemovalQuestion(NamedTuple):
    """What the user is asked first."""

    heading: str
    text: str
    yes: str


def question(battle: MyBattle) -> RemovalQuestion:
    """Names the battle, and says what will be lost."""
    heading, yes = _("Forget {battle}?"), _("forget it")
    if battle.may_withdraw:
        heading, yes = _("Withdraw {battle}?"), _("withdraw it")
        text = _("Nobody has joined it. It will be deleted from the server.")
    elif not battle.address:
        heading, yes = _("Remove {battle}?"), _("remove it")
        text = _("It will be deleted from this computer, for good.")
        if battle.status is not Status.FINISHED:
            text = _("It is not finished.") + " " + text
    elif battle.silence is Silence.MISSING:
        text = _("The server no longer lists it. Your seat will be deleted, for good.")
    elif battle.status is Status.FINISHED:
        text = _("It leaves this list, and stays on the server.")
    else:
        text = _(
            "It is not finished. Your seat will be deleted, so you can never play on in it, "
            "and your opponent will be left waiting. To end it, open it and resign."
        )
    if battle.address and battle.other_seat and battle.status is not Status.FINISHED:
        words = _("The seat of {name} is on this computer too, and will be deleted with yours.")
        text += " " + words.format(name=plain(battle.other_seat.name))
    if result_of(battle):
        text += " " + _("Its result stays in your record.")
    return RemovalQuestion(heading.format(battle=plain(battle.name)), text, yes)


async def withdraw(server: Server, battle: MyBattle) -> None:
    """Has the server delete a battle that nobody has joined.

    Raises `Denied` if somebody now has.
    """
    assert battle.seat
    await server.ask(WithdrawBattle(battle.name, battle.seat.token), Withdrawn)


def remove(battle: MyBattle, remove_solo: Callable[[str], None]) -> None:
    """Removes all that this computer has of a battle but its result.

    Raises `FileError`.
    """
    keep_result(battle)
    keys = {battle.key} if battle.seat or battle.silence else set()
    if battle.other_seat:
        keys.add(battle.other_seat.key)
    if not battle.address and (battle.listing or battle.seat):
        remove_solo(battle.name)
        keys |= {p.key for p in battle.listing.players.values()} if battle.listing else set()
    for key in keys:
        forget_seat(key)
