"""Whole battles on the real screen, where a restless player looks at all that there is to see.

Bots choose the orders, and the dice come from the seed, so a battle that fails can be played again.
"""

import re
from functools import partial
from itertools import islice
from math import inf
from random import Random
from time import monotonic
from typing import NamedTuple
from unittest.mock import patch

from firephase import Side, load_mission, load_ruleset, threat
from firephase.analysis.review.analysis import Analysis
from firephase.analysis.review.decisions import prelude_to
from firephase.bots import make_bot
from firephase.bots.base import next_order
from firephase.files.house_rules import with_house_rules
from firephase.locales import LANGUAGES, reading, set_language
from firephase.page.document import as_json, replay_page
from firephase.page.steps import StepWriter, setting
from firephase.protocol.chapters import chapters
from firephase.rules.model import orders as o
from firephase.rules.model.events import Phase, VehicleTaken
from firephase.rules.movement.crews import bail_out_cells
from firephase.rules.referee import judge, why_not
from firephase.words.digest import digest
from firephase_client.hosting.embedded import Embedded
from firephase_client.hosting.solo import start_solo
from firephase_client.keys import Action
from firephase_client.play.advice import friends_caught
from firephase_client.play.forecasts.previews import group_preview, volley_preview
from firephase_client.play.replay import Replay
from firephase_client.reports.analysis import analysis_json, analysis_lines
from firephase_client.ui.battle.modes.deploy import DeployMode
from firephase_client.ui.battle.modes.review import ReviewMode
from firephase_client.ui.battle.screen import BattleScreen
from firephase_client.ui.flows.battle import fight
from firephase_client.ui.flows.modes import run_mode
from firephase_client.ui.pages.mission import mission_tabs
from firephase_client.ui.pages.result import result_tabs
from firephase_client.ui.war.debrief import ending_page
from firephase_client.ui.war.muster_page import MusterPage
from firephase_client.ui.war.page import WarPage
from tests.support.screen import running

# Every other action only looks, so one that is added to the screen is tried here too.
_NOT_LOOKING = {
    *(Action.CONFIRM, Action.END_PHASE, Action.UNDO, Action.AGAIN, Action.HINT, Action.ACCEPT),
    *(Action.RESIGN, Action.OFFER_DRAW, Action.LEAVE, Action.REVIEW, Action.PLAY_ON),
    *(Action.MENU, Action.SETTINGS, Action.HELP, Action.CHAT, Action.GO_TO),
    *(Action.MISSION, Action.LOG, Action.RESULT, Action.STOP_REVIEW, Action.STAY),
    *(Action.WAR_MAP, Action.WITHDRAW),
}
_SLOW_VIEWS = (Action.DANGER, Action.OVERVIEW, Action.ZOOM)  # These are turned off again at once.
_LEAVING_A_PAGE = ("enter", "v", "r", "d", "n")  # or renaming, which asks for a text
_UNFILLED = re.compile(r"\{[a-z_]+[!:}]")
_WHIMS = 0.04  # How often a player undoes a move, bails out or withdraws, which bots seldom do.


class Soak(NamedTuple):
    """One battle. Its `repr` is all that is needed to play it again."""

    mission: str
    seed: int
    house_rules: tuple[str, ...] = ()
    bots: tuple[str, str] = ("regular", "random")
    language: str = "en"
    size: tuple[int, int] = (80, 24)
    every: int = 1  # The screen is searched at one position in so many, and after a capture.
    reviewed: int = 0  # How many of its decisions the review looks at.
    hints: int = 0


async def soak(plan, deadline=inf):
    """Plays the battle or the whole war to its end, and returns its log.

    No position is searched after the deadline, since a large battle's search takes many minutes.
    """
    set_language(plan.language)
    random = Random(plan.seed)
    scenario = with_house_rules(load_mission(plan.mission), plan.house_rules)
    bots = {side: make_bot(level, plan.seed) for side, level in zip(Side, plan.bots, strict=True)}
    shown = partial(running, size=plan.size, language=plan.language)
    async with Embedded(load_ruleset()) as hosting:
        with patch("secrets.token_hex", lambda size: random.randbytes(size).hex()):
            seats = await start_solo(hosting, scenario, Side.STEEL, "Tester", None, kept=False)
        log = seats.view.log
        armies = {side: bots[side].choose(log.battle, side).units for side in log.battle.choosing}
        async with shown(partial(fight, seats=seats, armies=armies), hosting) as terminal:
            await _play(terminal, plan, bots, random, deadline)
        log = seats.view.log
        for _code in _each_language():
            _tell(log, plan)
        if log.battle.war:
            await _read_the_ending(shown, log, random)
        battle = random.choice(list(chapters(log))) if log.battle.war else log
        if plan.reviewed:
            await _review(shown, battle, plan, random)
        for _ in range(plan.hints):
            await _hint(shown, hosting, battle, random)
    return log


def _each_language():
    for code in LANGUAGES:
        with reading(code):
            yield code


async def _play(terminal, plan, bots, random, deadline):
    controller = _live(terminal)
    session, told, unusual = controller.session, 1, set()
    pages = {code: StepWriter(session.log.entries[0]) for code in LANGUAGES}
    for code in _each_language():
        as_json([setting(session.log), pages[code].first()])
    while True:
        await terminal.settle()
        assert not (terminal.over or controller.trouble)
        for entry in session.log.entries[told:]:
            for code in _each_language():
                as_json(pages[code].add(entry))
            if any(isinstance(event, VehicleTaken) for event in entry.events):
                unusual = set(Side)  # Each side's next position is searched.
        told, battle = len(session.log.entries), controller.battle
        if battle.result:
            return
        if isinstance(terminal.screen, WarPage):
            await _read_page(terminal, random, 8 if plan.every == 1 else 1)
            continue
        if battle.phase in (Phase.SECTOR, Phase.MUSTER):  # Its page is about to open.
            await terminal.until(lambda: isinstance(terminal.screen, WarPage))
            continue
        if battle.preparing:
            await _deploy(terminal, random)
            continue
        side = battle.to_act
        order = _whim(battle, side, random) or next_order(bots[side], battle, side)
        if monotonic() < deadline and (side in unusual or not random.randrange(plan.every)):
            unusual.discard(side)
            _search(terminal, order, random)
            if battle.war:
                await _look_at_the_war(terminal, random)
        if asked := controller.propose(side, order):
            controller.confirm(asked)


async def _read_page(terminal, random, presses):
    """Presses keys at random on one of a war's pages, and goes on with what they have chosen."""
    page = terminal.screen
    for _ in range(presses):
        keys = [
            shortcut.key for shortcut in page.shortcuts() if shortcut.key not in _LEAVING_A_PAGE
        ]
        await terminal.keys(random.choice(keys))
        assert not _UNFILLED.search(terminal.text), terminal.text
        if terminal.screen is not page:
            await terminal.keys("tab escape")
        for _code in _each_language():
            _require_filled(page.draw(*page.app.size))
    await terminal.keys("enter")
    if terminal.screen is page and isinstance(page, MusterPage):  # The army is not sound.
        await terminal.keys("u enter")


async def _look_at_the_war(terminal, random):
    """Asks what a withdrawal would cost, and reads the war map."""
    controller = terminal.controller
    if not why_not(controller.battle, side := controller.battle.to_act, o.Withdraw()):
        assert controller.propose(side, o.Withdraw())
    await terminal.keys("#")
    while isinstance(terminal.screen, WarPage):
        await _read_page(terminal, random, 1)


async def _deploy(terminal, random):
    await terminal.until(lambda: isinstance(getattr(terminal.screen, "mode", None), DeployMode))
    screen, before = terminal.screen, _live(terminal).battle
    zone = sorted(before.scenario.deployment.zones[before.side])
    for _ in range(3):
        _look(terminal, random)
        screen.mode.click(random.choice(zone))
        screen.perform(Action.CONFIRM)
    screen.perform(Action.END_PHASE)
    host = _live(terminal)
    await terminal.until(lambda: terminal.over or host.battle.side is not before.side)


def _live(terminal):
    """Returns the controller of the battle, which the placement's screen may lie over."""
    return next(s for s in terminal.app.screen_stack if isinstance(s, BattleScreen)).mode.viewer


def _whim(battle, side, random):
    if battle.choice or random.random() > _WHIMS:
        return None
    if random.random() < _WHIMS and battle.war and not why_not(battle, side, o.Withdraw()):
        return o.Withdraw()
    exits = [
        o.BailOut(u.id, cell) for u in battle.force(side) for cell in bail_out_cells(battle, u)
    ]
    if battle.savepoints and (not exits or random.random() < 0.8):
        return o.Undo()
    return random.choice(exits) if exits and random.random() < 0.2 else None


def _search(terminal, order, random):
    """Looks with the unit that is about to act, and then with any other, even one inside."""
    viewer = terminal.controller
    battle = viewer.battle
    anyone = random.choice(list(battle.units.values()))
    assert 0 <= threat(battle, anyone) <= 1
    for unit, most in ((battle.units.get(getattr(order, "unit", "")), None), (anyone, 2)):
        viewer.select(unit)
        cell = getattr(order, "to", None) or random.choice(list(battle.occupants))
        viewer.look(viewer.cursor.point, cell)
        _look(terminal, random, most)
    _ask_for_plans(terminal, random)
    for _code in _each_language():
        for writer in mission_tabs(battle).values():
            _require_filled(writer(terminal.app.size.width))


def _ask_for_plans(terminal, random):
    """Previews a group's move to any cell, or the fire of all, and holds it to its promises."""
    viewer, background = terminal.controller, terminal.screen.mode.threats.background
    cursor, battle = viewer.cursor, viewer.battle
    viewer.select(None)
    terminal.screen.perform(Action.ALL)
    viewer.look(cursor.point, random.choice(list(battle.map.terrain)))
    _draw(terminal)
    while background.busy:  # Each answer lets the screen ask its next question.
        _draw(terminal)
    if preview := group_preview(cursor, background):
        move = preview.move
        assert all(0 <= risk.chance <= 1 for risk in preview.dangers.values())
        for order in move.orders:
            judged = judge(battle, battle.side, order)
            assert not judged.needs_dice
            battle = judged.resolve().battle
        assert battle.units == move.after.units
    for plan in volley_preview(cursor, background).plans if cursor.volley else ():
        assert not why_not(battle, battle.side, plan.order)
        assert not friends_caught(plan)
    viewer.select(None)


def _look(terminal, random, most=None):
    """Presses each key that only looks, or the `most` of them. The next unit's comes last."""
    screen = terminal.screen
    _draw(terminal)
    actions = [listed.action for listed in screen.actions() if listed.action not in _NOT_LOOKING]
    random.shuffle(actions)
    leaving = [action for action in actions if action in (Action.NEXT_UNIT, Action.PREVIOUS_UNIT)]
    for action in ([action for action in actions if action not in leaving] + leaving[:1])[:most]:
        screen.perform(action)
        _draw(terminal)
        if action in _SLOW_VIEWS:
            screen.perform(action)


def _draw(terminal):
    screen = terminal.screen
    assert isinstance(screen, BattleScreen)
    screen.repaint()
    mode, (width, height) = screen.mode, screen.query_one("#panel").size
    mode.threats.background.finish()
    for _code in _each_language():
        header = mode.header(mode.notes(), terminal.app.size.width)
        _require_filled([header, *mode.panel(width, height), *mode.caption(width), mode.hint()])
        assert not any(_UNFILLED.search(listed.shown) for listed in screen.actions())


def _require_filled(lines):
    text = "\n".join("".join(span.text for span in line) for line in lines)
    assert not _UNFILLED.search(text), text


def _tell(log, plan):
    for battle in chapters(log) if log.battle.war else [log]:
        for reader in (None, *Side):
            for writer in result_tabs(battle, reader).values():
                _require_filled(writer(plan.size[0]))
    assert not any(_UNFILLED.search(line.text) for line in digest(log.entries))
    assert replay_page(log)


async def _read_the_ending(shown, log, random):
    reader = random.choice([None, *Side])
    async with shown(lambda app: app.push_screen_wait(ending_page(log, reader, {}))) as terminal:
        for _ in range(4):
            await terminal.keys("tab")
            assert not _UNFILLED.search(terminal.text), terminal.text


async def _review(shown, log, plan, random):
    analysis = Analysis(log)
    analysis.looked_at = first = random.randrange(len(analysis.decisions))
    if first:
        analysis.chances.setdefault(analysis.decisions[first - 1].done, 0.5)
    list(islice(analysis.steps(), plan.reviewed))
    as_json([analysis_json(analysis), analysis_lines(analysis)])
    replay = Replay(log)
    mode = ReviewMode(replay, analysis)
    async with shown(partial(run_mode, mode=mode)) as terminal:
        terminal.screen.perform(Action.STOP_REVIEW)
        for _ in analysis.mistakes:
            terminal.screen.perform(Action.REVIEW)
            _draw(terminal)
        for _ in range(plan.reviewed):
            replay.go(random.randrange(len(replay.frames)))
            _look(terminal, random)


async def _hint(shown, hosting, log, random):
    """Plays on against a bot from some position, since only such a battle gives hints."""
    decision = random.choice([d for d in Analysis(log).decisions if not d.before.preparing])
    scenario, prelude = log.battle.scenario, prelude_to(log, decision.entry - 1)
    seats = await start_solo(
        hosting, scenario, decision.side, "Tester", "random", prelude=prelude, kept=False
    )
    async with shown(partial(fight, seats=seats), hosting) as terminal:
        controller = terminal.controller
        await terminal.until(lambda: Action.HINT in [a.action for a in terminal.screen.actions()])
        terminal.screen.perform(Action.HINT)
        thinking = controller.notice
        await terminal.until(lambda: terminal.over or controller.notice not in ("", thinking))
        _draw(terminal)
