"""The other people at a battle: what they say, and their leaving and coming back."""

from firephase.analysis.review.allowed import bot_levels
from firephase.locales import _
from firephase.plain import plain
from firephase.protocol.messages import Presence, Said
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
        for side in sorted(before - now):
            self._journal.warn(_("{side} has left.").format(side=side_name(side)))
        for side in sorted(now & self._left):
            self._journal.warn(_("{side} is back.").format(side=side_name(side)))
        self._left = (self._left | before) - now


def _chat_line(said: Said) -> LogLine:
    role = side_name(said.side) if said.side else _("watching")
    return LogLine(f"<{plain(said.name)}, {role}> {plain(said.text)}", Tone.CHAT, said.side)
