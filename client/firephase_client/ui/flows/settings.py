"""Changing the settings."""

from firephase.locales import LANGUAGES, _, language, set_language
from firephase.protocol.messages import MAX_PLAYER_NAME
from firephase_client.ui.app import Firephase
from firephase_client.ui.pages.form import Field, Form


async def edit_settings(app: Firephase) -> None:
    settings = app.settings
    switch = {"on": _("on"), "": _("off")}
    palettes = {
        "": _("as the terminal says"),
        "truecolor": _("true colour"),
        "256": "256",
        "16": "16",
        "mono": _("none"),
    }
    fields = (
        tongue := Field("Language / Язык", language(), LANGUAGES),
        name := Field(_("Name"), settings.player_name, longest=MAX_PLAYER_NAME),
        palette := Field(
            _("Colours"),
            settings.palette,
            palettes,
            _("Over ssh a terminal often understates what it can show."),
        ),
        only_ascii := Field(_("ASCII frames"), "on" * settings.ascii, switch),
        animations := Field(
            _("Animations"),
            "on" * settings.animations,
            switch,
            _("Moves step by step, and dice one at a time. The log has it all either way."),
        ),
        bell := Field(_("Bell"), "on" * settings.bell, switch, _("Rings when your turn comes.")),
    )
    if not await app.push_screen_wait(Form(_("Settings"), fields, _("Save"))):
        return
    if tongue.value != language():
        settings.language = tongue.value
        set_language(tongue.value)
    settings.name, settings.palette, settings.ascii = (
        name.value,
        palette.value,
        bool(only_ascii.value),
    )
    settings.animations, settings.bell = bool(animations.value), bool(bell.value)
    app.save_settings()
    for screen in app.screen_stack:
        screen.query("Canvas").refresh()
