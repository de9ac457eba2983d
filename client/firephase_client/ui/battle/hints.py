"""The line that tells a player what Enter would do, or else what holds the battle up."""

from firephase.locales import _
from firephase.plain import plain
from firephase.rules.combat.melee import is_locked
from firephase.rules.model.battle import Battle, allows
from firephase.rules.model.events import Choice, Question
from firephase.rules.model.orders import Attack, BailOut, Heal
from firephase.rules.model.refusals import Refusal
from firephase.rules.model.units import Side, Unit
from firephase.words.names import facing_name, named, side_name, unit_name
from firephase.words.narration import outcome
from firephase.words.refusals import explain
from firephase_client.connection.session import Session
from firephase_client.keys import Keymap
from firephase_client.play.advice import friends_caught, is_clean
from firephase_client.play.controller import Controller
from firephase_client.play.cursor import Cursor
from firephase_client.play.intent import Simple, Stand, Strike, Walk
from firephase_client.play.other_people import absent, asked_to_adjourn
from firephase_client.play.recap import turn_is_fresh
from firephase_client.play.selection import Job
from firephase_client.play.turn_order import has_a_blast
from firephase_client.ui.battle.panel.prospects import overwatch_hint
from firephase_client.ui.text import Span


def order_hint(controller: Controller, keymap: Keymap) -> Span | None:
    """Returns the hint for a player who gives orders, or None if he only looks at a unit."""
    battle, cursor, waiting = controller.battle, controller.cursor, controller.session.log.waiting
    if controller.repeating:
        return Span(_("This is the last turn again. Enter goes back to the present."), "warn")
    if controller.firing and not battle.choice:
        words = _("Firing by the plan. Enter hurries it, and {all} stops it.")
        return Span(keymap.fill(words), "dim")
    if controller.playing:
        return Span(_("Enter skips ahead."), "dim")
    if battle.result:
        return Span(outcome(battle, battle.result), "title")
    if waiting or controller.outbox.blind:
        return Span(_("Waiting for the dice…") if waiting else "…", "dim")
    if battle.choice:
        return _choice_hint(battle, battle.choice, ours=cursor.acting)
    if cursor.acting or cursor.tool is Job.BAIL_OUT:
        return _turn_hint(cursor, keymap)
    if cursor.sides and not cursor.unit:
        words = _("{side} is playing. You can look around meanwhile.")
        return Span(words.format(side=side_name(battle.side)), "dim")
    return None


def _choice_hint(battle: Battle, choice: Choice, *, ours: bool) -> Span:
    unit, dodge = battle.units[choice.unit], choice.question is Question.DODGE
    if not ours:
        words = (
            _("Waiting for {side} to pick where {cell} dodges.")
            if dodge
            else _("Waiting for {side}: will the crew at {cell} bail out?")
        )
        return Span(words.format(side=side_name(unit.side), cell=unit.at), "warn")
    if dodge:
        words = _("YOUR CHOICE: {cell} has dodged. Pick a marked cell for him, then Enter.")
    else:
        words = _("YOUR CHOICE: {cell} is hit. Space: stay in. Enter on a marked cell: bail out.")
    return Span(words.format(cell=unit.at), "chosen")


def _turn_hint(cursor: Cursor, keymap: Keymap) -> Span:
    battle, unit = cursor.battle, cursor.unit
    if cursor.group:
        return Span(_group_hint(cursor, keymap))
    if cursor.volley:
        return Span(_("Enter fires it all, and aims again as targets fall. No friend is hit."))
    if unit is None:
        if cursor.to_act:
            return Span(_("Tab selects the next unit that has still to act."))
        if has_a_blast(battle):
            words = _("No more shots, but for a blast at an empty cell. Space ends your turn.")
            return Span(words, "good")
        if cursor.moving:
            return Span(_("All have moved. Space goes on to firing."), "good")
        return Span("" if battle.preparing else _("No more shots. Space ends your turn."), "good")
    if unit.side not in cursor.sides or (
        unit.side is not battle.side and cursor.tool is not Job.BAIL_OUT
    ):
        return Span(_("This is the enemy's unit. Tab goes back to yours."), "dim")
    if cursor.weapon and not allows(battle.phase, Attack):
        words = _("A preview: you fire once Space has ended your moves. Enter goes back.")
        return Span(words, "dim")
    pointed = cursor.pointed
    match cursor.intent:
        case Refusal() if (
            cursor.tool is Job.WALK and pointed and not pointed.lost and pointed != unit
        ):
            return Span(_("Enter selects {unit}.").format(unit=unit_name(pointed)))
        case Refusal() as refusal:
            return Span(explain(refusal, battle), "bad")
        case Walk() as walk if walk.fire:
            return overwatch_hint(walk)
        case Walk(route=route) if route.cell != cursor.cell:
            words = _("{goal} is too far. Enter goes as far as {cell}, and on in later turns.")
            return Span(words.format(goal=cursor.cell, cell=route.cell), "warn")
        case Walk(route=route) if cursor.goal:
            words = _("On the way to {goal}. Enter goes on to {cell}, and {stay} ends the march.")
            return Span(keymap.fill(words, goal=cursor.goal, cell=route.cell))
        case Walk() as walk:
            return _walk_hint(battle, unit, walk, keymap)
        case Strike(plan) if friends_caught(plan):
            return Span(_("Careful: this would hit your own men too."), "alert")
        case Strike(plan) if not is_clean(plan):
            return Span(_("Careful: that vehicle is empty, and a crew could take it."), "warn")
        case Strike(plan):
            words, ink = _("Enter attacks {cell}: {weapon}."), "text"
            if unit.ammo.get(plan.weapon.id) == 1:
                words, ink = _("Enter attacks {cell}: {weapon}, the last one."), "warn"
            return Span(words.format(cell=cursor.cell, weapon=named(plan.weapon.name)), ink)
        case Simple(Heal(patient=patient)):
            words = _("Enter treats {unit}: one wound less by your next turn.")
            return Span(words.format(unit=unit_name(battle.units[patient])))
        case Simple(BailOut()):
            return Span(_("Enter puts the crew out here, and leaves the vehicle empty."), "warn")
        case Stand() if cursor.driving_on:
            return Span(_("It can drive on: point at a cell. Or Enter leaves it here."))
        case Stand() if cursor.weapon and cursor.targets():
            words = _("No shot is proposed. {target} goes through the targets all the same.")
            return Span(keymap.fill(words), "dim")
        case Stand() if cursor.tool is Job.WALK:
            words = _("Arrows pick a marked cell, and Enter moves there. {all} selects everyone.")
            return Span(keymap.fill(words))
    return Span(_("No target in sight for this unit. Tab: the next one."), "dim")


def _group_hint(cursor: Cursor, keymap: Keymap) -> str:
    if cursor.sending:
        words = _("Enter sends the group towards {cell}. One {undo} takes it all back.")
    elif cursor.pointed in cursor.group:
        words = _("Point where the group is to go. {group} takes this unit out of it.")
    else:
        words = _("{group} adds this unit, and Tab skips it. Or point where the group is to go.")
    return keymap.fill(words, cell=cursor.cell)


def _walk_hint(battle: Battle, unit: Unit, walk: Walk, keymap: Keymap) -> Span:
    after, route = walk.outlook.unit, walk.route
    if route.overruns:
        words = _("Enter drives to {cell}, over the enemy in the way.")
        return Span(words.format(cell=route.cell), "warn")
    if after.inside:
        vehicle = unit_name(battle.units[after.inside])
        return Span(_("Enter climbs into {unit}.").format(unit=vehicle))
    if unit.inside:
        return Span(_("Enter gets out, and walks to {cell}.").format(cell=route.cell))
    if after.ran:
        return Span(_("Enter runs from melee, which costs this turn's attack."), "warn")
    if is_locked(walk.outlook.battle, after):
        words = _("Enter moves into melee: neither man can shoot, but both can strike.")
        return Span(words, "warn")
    if unit.is_vehicle:
        words = _("Enter drives to {cell}, facing {facing}. {turn_right} and {turn_left} turn it.")
        return Span(keymap.fill(words, cell=route.cell, facing=facing_name(route.facing)))
    return Span(_("Enter moves to {cell}.").format(cell=route.cell))


def banner(controller: Controller, keymap: Keymap, *, rematch: bool, guest: bool) -> Span | None:
    """Says what holds a live battle up, or is offered in it, such as a `rematch`."""
    session, battle, own = controller.session, controller.battle, controller.own_side
    if controller.trouble:
        return Span(keymap.fill(_("Play has stopped: the log says why. {leave} leaves.")), "alert")
    if not session.online:
        return Span(_("The link is down. Reconnecting… The battle is saved."), "alert")
    if held := [who.name for side, who in session.held.items() if side not in session.log.seats]:
        words = _("A rematch is offered. Waiting for {names} to accept…")
        return Span(words.format(names=plain(", ".join(held))), "warn")
    if not session.log.begun:
        lobby = _("Waiting for an opponent to join from the lobby…")
        return Span(lobby if guest or not own else _invitation(session), "warn")
    if rematch:
        words = _("Your opponent offers a rematch, with sides swapped. {accept} accepts.")
        return Span(keymap.fill(words), "chosen")
    if battle.result or controller.playing:
        return None
    if own and own.enemy in session.presence.gone:
        words = _(
            "Your opponent has gone. {accept} claims the win; {leave} leaves the battle saved."
        )
        if asked_to_adjourn(session):
            words = _("Your opponent asked to adjourn. {leave} agrees; {accept} claims the win.")
        if battle.by_correspondence:
            words = _("Your opponent's time has run out. {accept} claims the win, or you can wait.")
        return Span(keymap.fill(words), "chosen")
    if asked_to_adjourn(session):
        words = _("Your opponent asks to go on another day. {accept} agrees.")
        return Span(keymap.fill(words), "chosen")
    away = absent(session)
    if away and session.presence.adjourned:
        words = _("Adjourned until both players are back. {leave} leaves.")
        return Span(keymap.fill(words), "good")
    if away and own and battle.by_correspondence:
        words = _("{side} will play when he comes. {leave} leaves; My battles says when he has.")
        return Span(keymap.fill(words, side=side_name(away[0])), "good")
    if away and (session.log.waiting or not controller.cursor.acting):
        words = _("{side} is away. Waiting for him to come back…")
        return Span(words.format(side=side_name(away[0])), "warn")
    # Once he has moved, this banner would only hide the hints.
    if own and battle.draw_offer is own.enemy and not battle.choice and turn_is_fresh(battle):
        words = _("{side} offers a draw. {accept} accepts it; or just play on.")
        return Span(keymap.fill(words, side=side_name(own.enemy)), "chosen")
    return None


def hold_up(controller: Controller) -> Span | None:
    """Tells the header what the battle waits for, when that is not simply an order."""
    session, battle = controller.session, controller.battle
    if battle.result or controller.playing:
        return None
    if not session.online:
        return Span(" " + _("No link") + " ", "alert")
    if not session.log.begun:
        words = _("Waiting for {side} to join")
        sides = [side for side in Side if side not in session.log.seats]
    else:
        words = _("Waiting for {side}")
        sides = [side for side in absent(session) if battle.waits_for(side) or session.log.waiting]
    return Span(f" {words.format(side=side_name(sides[0]).upper())} ", "chosen") if sides else None


def _invitation(session: Session) -> str:
    words = _("Waiting for an opponent: firephase join {address} {battle}")
    battle = plain(session.battle_name)
    return words.format(
        address=plain(session.server.address), battle=f'"{battle}"' if " " in battle else battle
    )
