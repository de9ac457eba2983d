"""Changing the settings."""

from functools import partial

from firephase.locales import LANGUAGES, _, language, set_language
from firephase_client.keys import Action, Keymap
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.admission import name_field
from firephase_client.ui.flows.troubles import save_settings, telling_troubles
from firephase_client.ui.kit.fields import Flag, OneOf, Subpage
from firephase_client.ui.kit.form import Form
from firephase_client.ui.pages.remap import RemapPage, layout_name


async def edit_settings(app: Firephase) -> None:
    """The keys are kept as soon as their page is left, and the rest when the user saves."""
    settings = app.settings
    async with telling_troubles(app):
        settings.catch_up()
        app.restyle()
    palettes = {
        "": _("as the terminal says"),
        "truecolor": _("true colour"),
        "256": "256",
        "16": "16",
        "mono": _("none"),
    }
    about = _("Look for hosts on your network, and let others there find yours.")
    discovery = Flag(_("LAN discovery"), settings.discovery, about=about)
    fields = (
        tongue := OneOf("Language / Язык", language(), LANGUAGES),
        name := name_field(app, settings.name),
        palette := OneOf(
            _("Colours"),
            settings.palette,
            palettes,
            about=_("Over ssh a terminal often understates what it can show."),
        ),
        only_ascii := Flag(_("ASCII frames"), settings.ascii),
        animations := Flag(
            _("Animations"),
            settings.animations,
            about=_("Moves step by step, and dice one at a time. The log has it all either way."),
        ),
        bell := Flag(_("Bell"), settings.bell, about=_("Rings when your turn comes.")),
        ask_unmoved := Flag(
            _("Ask first"),
            settings.ask_unmoved,
            about=_(
                "Space asks before it ends your moves, if a unit has neither moved nor stayed."
            ),
        ),
        Subpage(
            _("Keys"),
            layout_name(Keymap(settings.keys)),
            partial(_remap, app),
            about=_("Change any key of the battle screen, or take the vi layout."),
        ),
        *(() if app.guest else (discovery,)),
    )
    if not await app.push_screen_wait(Form(_("Settings"), fields, _("Save"))):
        return
    if tongue.value != language():
        settings.language = tongue.value
        set_language(tongue.value)
    settings.name, settings.palette, settings.ascii = name.value, palette.value, only_ascii.value
    settings.animations, settings.bell = animations.value, bell.value
    settings.ask_unmoved, settings.discovery = ask_unmoved.value, discovery.value
    app.restyle()
    await save_settings(app)


async def _remap(app: Firephase) -> str:
    keymap = await app.push_screen_wait(RemapPage(Keymap(app.settings.keys)))
    assert keymap
    actions = set(Action)  # the keys of any others belong to a later release, and stay
    others = {action: keys for action, keys in app.settings.keys.items() if action not in actions}
    app.settings.keys = others | keymap.overrides
    await save_settings(app)
    return layout_name(keymap)
