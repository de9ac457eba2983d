"""The muster: the roster and the recruits on the left, the types for hire on the right."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import NamedTuple

from firephase.locales import _
from firephase.rules.model.campaign import MAX_FIGHTER_NAME
from firephase.rules.model.orders import Muster
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.ruleset import UnitType
from firephase.rules.model.war import Fighter
from firephase.rules.setup.armies import ArmyFault
from firephase.words.armies import fault_words, force_words, given_units
from firephase.words.council import fighter_name
from firephase.words.names import named, side_name
from firephase.words.refusals import explain
from firephase_client.play.mustering import Mustering
from firephase_client.ui.battle.dialogs import read_mission
from firephase_client.ui.kit.dialogs import Ask
from firephase_client.ui.kit.page import Shortcut
from firephase_client.ui.text import Line, Span, beside, fit, paragraph, rule
from firephase_client.ui.war import muster_cards as cards
from firephase_client.ui.war.page import Outside, WarPage, window
from firephase_client.ui.war.rosters import rosters_page

_MEN, _HIRE = 0, 1


class _Place(NamedTuple):
    table: int
    row: int


class MusterPage(WarPage[Muster]):
    """Lets the player change the `draft`, and closes with its order."""

    def __init__(self, draft: Mustering, outside: Outside) -> None:
        words, sector = _("{side} musters: {sector}"), named(draft.battle.scenario.name)
        super().__init__(words.format(side=side_name(draft.side), sector=sector), outside)
        self._draft, self._table, self._notice = draft, _MEN, ""
        self._rows, self._tops = [next(iter(self._promoted), 0), 0], [0, 0]

    @property
    def _men(self) -> list[Fighter]:
        draft = self._draft
        return sorted(draft.roster + draft.recruits, key=lambda one: not draft.war.is_fit(one))

    @property
    def _promoted(self) -> list[int]:
        return [row for row, one in enumerate(self._men) if self._draft.promotions(one)]

    @property
    def _highlighted(self) -> Fighter | UnitType | None:
        listed = self._draft.for_hire if self._table == _HIRE else self._men
        self._rows[self._table] = row = max(0, min(self._rows[self._table], len(listed) - 1))
        return listed[row] if listed else None

    # Input

    def shortcuts(self) -> list[Shortcut]:
        """Enter is offered only for a sound army."""
        draft, one = self._draft, self._highlighted
        ready = Shortcut("enter", _("ready"), partial(self.close, draft.order))
        keys = [Shortcut("enter", "", self.app.bell) if draft.faults else ready]
        if isinstance(one, Fighter):
            keys += self._fighter_keys(one)
        elif one:
            hire, drop = partial(draft.hire, one), partial(draft.dismiss, one)
            keys += [Shortcut("space", _("hire"), hire), Shortcut("-", _("drop"), drop)]
            keys += [Shortcut(key, "", hire) for key in "+="]
            keys += [Shortcut(key, "", drop) for key in ("backspace", "delete")]
        other = _("roster") if self._table == _HIRE else _("hire")
        steps = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8, "home": -999, "end": 999}
        keys += [
            Shortcut("tab", other, partial(self._turn_to, 1 - self._table)),
            Shortcut("e", _("enemy"), self._read_rosters),
            Shortcut("f", _("fill up") * draft.has_room, draft.fill),
            Shortcut("u", _("as proposed") * (draft.order != draft.proposal), draft.start_again),
            Shortcut("i", _("mission"), partial(read_mission, self.app, draft.battle)),
            Shortcut("left", "", partial(self._turn_to, _MEN)),
            Shortcut("right", "", partial(self._turn_to, _HIRE)),
            *(Shortcut(key, "", partial(self.wheel, by)) for key, by in steps.items()),
        ]
        return [key._replace(run=partial(self._afresh, key.run)) for key in keys if key.run]

    def _fighter_keys(self, one: Fighter) -> list[Shortcut]:
        draft, goes = self._draft, self._draft.goes(one)
        take, leave = (partial(draft.send, one, going=going) for going in (True, False))
        label = _("drop") if draft.is_new(one) else _("leave out") if goes else _("take")
        keys = [Shortcut("space", label * draft.war.is_fit(one), leave if goes else take)]
        if draft.promotions(one):
            keys.append(Shortcut("p", _("skill"), partial(draft.teach_another, one)))
        return [
            *keys,
            Shortcut("n", _("rename"), lambda: self.start(self._rename(one))),
            *(Shortcut(key, "", take) for key in "+="),
            *(Shortcut(key, "", leave) for key in ("-", "backspace", "delete")),
        ]

    def way_out(self) -> Shortcut:
        """Esc goes to the map, from which the muster can be opened again."""
        return super().way_out()._replace(label=_("map"))

    def follow_link(self, link: Hashable) -> None:
        """The first click on a row highlights it, and a second is a Space."""
        self._notice, one = "", self._highlighted
        if isinstance(link, cards.SkillLink) and isinstance(one, Fighter):
            self._draft.teach(one, link.place, self._draft.war.campaign.skills[link.skill])
        elif isinstance(link, _Place) and link != (self._table, self._rows[self._table]):
            self._table, self._rows[link.table] = link
        elif isinstance(one, Fighter):
            self._draft.send(one, going=not self._draft.goes(one))
        elif one:
            self._draft.hire(one)

    def wheel(self, by: int) -> None:
        self._rows[self._table] += by

    def _afresh(self, run: Callable[[], object]) -> None:
        self._notice = ""
        run()

    def _turn_to(self, table: int) -> None:
        self._table = table

    def _read_rosters(self) -> None:
        self.app.push_screen(rosters_page(self._draft.war, self._draft.side.enemy))

    async def _rename(self, fighter: Fighter) -> None:
        asking = Ask(_("New name"), longest=MAX_FIGHTER_NAME, example=fighter_name(fighter))
        text = await self.app.push_screen_wait(asking)
        try:
            if text:
                self._draft.rename(fighter, text)
        except Refusal as refusal:
            self._notice = explain(refusal, self._draft.battle)

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        draft, one = self._draft, self._highlighted
        # A small screen has room for the men's skills or for the types' whole names.
        hiring = self._table == _HIRE or not draft.roster
        right = max(33 if hiring else 22, width * 3 // 10)
        left = width - right - 3
        columns = cards.Columns.of(draft, left)
        men = [cards.fighter_row(draft, fighter, columns) for fighter in self._men]
        kinds = [cards.hire_row(draft, kind, right) for kind in draft.for_hire]
        advice = self._advice(width)[:2]
        rows = max(3, min(max(len(men), len(kinds)), height - 9 - len(advice)))
        tables = beside(
            [[Span(" "), *cards.fighters_head(columns)], *self._listed(_MEN, men, rows)],
            left + 2,
            [[Span(" "), *cards.hire_head(right)], *self._listed(_HIRE, kinds, rows)],
        )
        above = [self._points(width), *tables, rule(width)]
        room = height - len(above) - len(advice)
        card: list[Line] = []
        if isinstance(one, Fighter):
            card = cards.fighter_card(draft, one, width, room)
        elif one:
            card = cards.kind_card(draft, one, width)
        return [*above, *window(card, 0, room)[0], *advice]

    def _listed(self, table: int, rows: list[Line], height: int) -> list[Line]:
        """Scrolls to the highlight. An arrow in the margin says that the table goes on."""
        at = self._rows[table]
        top = min(max(self._tops[table], at + 2 - height), at - 1)
        shown, self._tops[table] = window(rows, top, height)
        lines = []
        for n, row in enumerate(shown, top := self._tops[table]):
            chosen, link = (table, n) == (self._table, at), _Place(table, n) if row else None
            more = "↑" if n == top > 0 else "↓" if n == top + height - 1 < len(rows) - 1 else " "
            spans = [Span("▸" if chosen and row else more, "key"), *row]
            lines.append([Span(s.text, "chosen" if chosen else s.ink, link) for s in spans])
        return lines

    def _points(self, width: int) -> Line:
        draft, enemy = self._draft, self._draft.side.enemy
        left = draft.points_left
        words = _("Points left: {left} of {points}").format(
            left=left, points=draft.allowance.points
        )
        lent = given_units(draft.battle, draft.side).total()
        units = _("Units: {n} + {lent} lent") if lent else _("Units: {n}")
        units = units.format(n=sum(draft.army.values()), lent=lent)
        line = [Span(words, "title bad" if left < 0 else "title"), Span("   " + units)]
        if enemy in draft.battle.armies:
            force = force_words(draft.battle, enemy)
            line.append(Span(f"   {side_name(enemy)}, {force}", f"{enemy}-text"))
        return fit(line, width)

    def _advice(self, width: int) -> list[Line]:
        draft, one = self._draft, self._highlighted
        if told := self._notice or self._first_of(draft.faults):
            return paragraph(told, width, "bad")
        if isinstance(one, UnitType) and (told := self._first_of(draft.faults_with(one))):
            return paragraph(_("With one more: {fault}").format(fault=told), width, "warn")
        if isinstance(one, Fighter) and not draft.war.is_fit(one):
            return paragraph(_("Misses this battle, and will be fit for the next."), width, "warn")
        if isinstance(one, Fighter) and draft.war.fights_wounded(one):
            words = _("He costs less, but is slow, and one wound fells him. Rest or a medic heals.")
            resting = _("He rests, and will be whole for the next battle.")
            rests = not (draft.goes(one) or draft.war.at_last_battle)
            return paragraph(resting if rests else words, width, "warn")
        if draft.has_room and draft.order != draft.proposal:  # which buys all that is of use
            words = _("There are points to spare: f spends them on recruits.")
            return paragraph(words, width, "warn")
        if self._promoted:
            words = _("↑ marks a promotion: p on his row picks another skill. Enter accepts all.")
            return paragraph(words, width, "good")
        return paragraph(
            _("Enter takes them into battle. The dead do not come back."), width, "dim"
        )

    def _first_of(self, faults: Sequence[ArmyFault]) -> str:
        return fault_words(faults[0], self._draft.allowance, ids=False) if faults else ""
