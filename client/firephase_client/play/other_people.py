"""The people at a battle: what they say, their leaving and coming back, and what it risks."""

from firephase.analysis.review import bot_levels
from firephase.locales import _, ngettext
from firephase.plain import plain
from firephase.protocol.messages import Adjourn, Presence, Rematched, Said
from firephase.rules.model.units import Side
from firephase.words.names import side_name
from firephase.words.narration import LogLine, Tone
from firephase_client.connection.session import News, Session
from firephase_client.play.journal import Journal

_QUOTED = 44  # characters of the last line of old chat, so that its note takes one row
_MOST_UNANSWERED = 5


def thinking_bot(session: Session) -> Side | None:
    """Returns the side of a bot that is at its seat and owes the battle an order."""
    log = session.log
    if not (session.online and log.begun):
        return None
    due = (side for side in bot_levels(log) if log.battle.waits_for(side))
    return next((side for side in due if side not in absent(session)), None)


def absent(session: Session) -> list[Side]:
    """The seated players who are not connected, as far as the server has told.

    By correspondence, only one whose turn it is can be missed.
    """
    log = session.log
    known = session.online and session.presence != Presence() and not log.battle.result
    wanted = log.awaited if log.opened.days else log.seats
    away = [side for side in wanted if known and side not in session.presence.present]
    return [] if log.opened.days and session.side in wanted else away


class OtherPeople:
    """Tells the journal of them. Chat from before this visit takes only one line of the log."""

    def __init__(self, session: Session, journal: Journal) -> None:
        self._session, self._journal = session, journal
        self._present: set[Side] | None = None  # the server tells it after any old chat
        self._left: set[Side] = set()
        self._gone_on: Side | None = None  # he has not left, but waits in the rematch
        self._unanswered: list[LogLine] = []
        for news in session.chat:
            self.hear(news)
        if session.presence != Presence():
            self.hear(session.presence)

    def hear(self, news: News) -> None:
        """Takes a piece of the session's news."""
        if isinstance(news, Said):
            self._journal.chat.append(line := _chat_line(news))
            if (news.name, news.side) == (self._session.name, self._session.side):
                self._journal.chat_read = len(self._journal.chat)
            if self._present is not None:
                self._journal.add(line)
            elif news.n and self._session.side:
                own = news.side is self._session.side
                self._unanswered = [] if own else [*self._unanswered, line]
        elif isinstance(news, Rematched):
            self._gone_on = news.side
        elif isinstance(news, Presence):
            if self._present is None:
                self._tell_old_chat()
            else:
                self._tell_comings(self._present, set(news.present))
            self._present = set(news.present)

    def tell_unanswered(self) -> None:
        """In a correspondence battle, tells all that the opponent said since this player spoke."""
        self._journal.add(*self._unanswered[-_MOST_UNANSWERED:])
        self._unanswered = []

    def _tell_old_chat(self) -> None:
        if (chat := self._journal.chat) and not self._unanswered:
            last = chat[-1].text
            last = last if len(last) <= _QUOTED else last[: _QUOTED - 1] + "…"
            words = _("Earlier chat ({n}): {last}").format(n=len(chat), last=last)
            self._journal.add(LogLine(words, Tone.CHAT))

    def _tell_comings(self, before: set[Side], now: set[Side]) -> None:
        for side in sorted(side for side in before - now if side is not self._gone_on):
            self._journal.warn(_("{side} has left.").format(side=side_name(side)))
        for side in sorted(now & self._left):
            self._journal.warn(_("{side} is back.").format(side=side_name(side)))
        self._left = (self._left | before) - now


def _chat_line(said: Said) -> LogLine:
    role = side_name(said.side) if said.side else _("watching")
    return LogLine(f"<{plain(said.name)}, {role}> {plain(said.text)}", Tone.CHAT, said.side)


def at_risk(session: Session) -> bool:
    """Whether the player could lose this live battle by leaving it now."""
    log = session.log
    live = session.side and session.server.address and not log.opened.days
    return bool(live and log.begun and not log.battle.result and not session.presence.adjourned)


def asked_to_adjourn(session: Session) -> bool:
    """Whether the opponent has asked to go on another day, and waits for the answer."""
    return at_risk(session) and bool(set(session.presence.adjourning) - {session.side})


def leaving_words(session: Session) -> str:
    """What becomes of the battle if the player leaves it now."""
    if not session.seat:
        return _("You are only watching, so nothing is lost.")
    if not session.seat.kept:
        return _("It is only a trial, and will not be kept.")
    saved = _("The battle is saved. You can come back to it from My battles.")
    if session.side and session.log.opened.days and session.side in session.log.awaited:
        return f"{saved} " + _(
            "It is your turn: past its deadline, your opponent may claim the win."
        )
    if not at_risk(session) or (session.online and asked_to_adjourn(session)):
        return saved
    return f"{saved} {_risk(session)}"


async def leave(session: Session) -> None:
    """Asks the opponent to adjourn, or agrees to his request, if there is anything to lose."""
    if at_risk(session):
        await session.send(Adjourn())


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
