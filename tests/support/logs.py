"""Logs written with no server, by someone who knows every secret and may lie."""

from firephase.bots import make_bot
from firephase.protocol.entries import Entry, Opened, Seated, chain, seal
from firephase.protocol.log import Log
from firephase.protocol.shares import Party, commitment, fingerprint, reveal
from firephase.rules.model.orders import EndPhase
from firephase.rules.model.units import Side
from firephase_client.seats.seat import FORMAT, Seat
from tests.support.servers import RULES, SHOT, YARD

SECRETS = {party: f"{n}" * 64 for n, party in enumerate(Party)}
TOKENS = {Side.STEEL: "a" * 64, Side.EMPIRE: "b" * 64}


def begun(**opening):
    first = commitment(SECRETS[Party.SERVER], 0)
    usual = {"battle": "yard", "ruleset": RULES.source, "scenario": YARD, "commitment": first}
    opened = Opened(**usual | opening)
    log = Log(Entry(1, opened, chain("", opened)))
    for side, token in TOKENS.items():
        write(log, Seated(side, side.value, fingerprint(token), commitment(SECRETS[side], 0)))
    return log


def steels_seat(address):
    """On disk, as a client keeps it."""
    seat = Seat(FORMAT, TOKENS[Side.STEEL], SECRETS[Party.STEEL], address, "yard", "steel")
    seat.save()
    return seat


def write(log, body):
    log.append(log.next_entry(body))
    return log


def give(log, side, order):
    sealed = seal(SECRETS[side], log.last.hash, order)
    return write(log, log.ordered(side, order, sealed))


def shares(log):
    return {party: reveal(SECRETS[party], log.rolls) for party in Party}


def aimed(order=SHOT):
    """Steel's first shot waits for its dice."""
    return give(give(begun(), Side.STEEL, EndPhase()), Side.STEEL, order)


def played():
    log, bot = aimed(), make_bot("regular", 1)
    while not log.battle.result:
        if log.waiting:
            write(log, log.roll(shares(log)))
        else:
            give(log, log.battle.to_act, bot.choose(log.battle, log.battle.to_act))
    return log


def log_of(entries):
    """A log of trusted entries, which are folded and not checked."""
    first, *rest = entries
    log = Log(first)
    for entry in rest:
        log.append(entry)
    return log
