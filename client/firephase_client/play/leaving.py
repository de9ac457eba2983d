"""Leaving a battle before its end: what the player risks, and asking to adjourn."""

from firephase.locales import _, ngettext
from firephase.protocol.messages import Adjourn
from firephase_client.connection.session import Session


def at_risk(session: Session) -> bool:
    """Whether the player could lose this live battle by leaving it now."""
    log = session.log
    live = session.side and session.server.address and not log.opened.days
    return bool(live and log.begun and not log.battle.result and not session.presence.adjourned)


def asked_to_adjourn(session: Session) -> bool:
    """Whether the opponent has asked to go on another day, and waits for the answer."""
    return at_risk(session) and any(
        side is not session.side for side in session.presence.adjourning
    )


def leaving_words(session: Session) -> str:
    """What becomes of the battle if the player leaves it now."""
    if session.seat and not session.seat.kept:
        return _("It is only a trial, and will not be kept.")
    saved = _("The battle is saved. You can come back to it from the lobby or the menu.")
    if session.side and session.log.opened.days and session.side in session.log.awaited:
        return f"{saved} {_late()}"
    if not at_risk(session) or (session.online and asked_to_adjourn(session)):
        return saved
    return f"{saved} {_risk(session)}"


async def leave(session: Session) -> None:
    """Asks the opponent to adjourn, or agrees to his request, if there is anything to lose."""
    if at_risk(session):
        await session.send(Adjourn())


def _late() -> str:
    return _("It is your turn: past its deadline, your opponent may claim the win.")


def _risk(session: Session) -> str:
    opened = session.log.opened
    words = [_("Your opponent will be asked to adjourn.")] if session.online else []
    if minutes := opened.grace // 60:
        claim = ngettext(
            "Unless he agrees to wait, he may claim the win after {n} minute.",
            "Unless he agrees to wait, he may claim the win after {n} minutes.",
            minutes,
        )
        words.append(claim.format(n=minutes))
    else:
        words.append(_("Unless he agrees to wait, he may soon claim the win."))
    if opened.clock:
        words.append(_("Until then your clock runs."))
    return " ".join(words)
