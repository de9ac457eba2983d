"""What the editor's forms share."""

from firephase.locales import _, language
from firephase.rules.model.ruleset import Localised, Ruleset
from firephase.rules.model.scenario import Scenario
from firephase.words.names import named
from firephase_client.editor import edits
from firephase_client.editor.controller import Editor
from firephase_client.ui.app import Firephase
from firephase_client.ui.flows.troubles import confirm
from firephase_client.ui.kit.fields import Field, Typed
from firephase_client.ui.kit.form import Form
from firephase_client.ui.kit.page import answer
from firephase_client.ui.pages.type_fields import typed_number


async def fill_in_from_top(
    app: Firephase, heading: str, fields: list[Field], note: str = ""
) -> None:
    """Shows a form, with the focus on its first line. Raises `Cancelled`."""
    await answer(app, Form(heading, fields, _("Done"), note, from_top=True))


def whole_number(field: Typed) -> int:
    """Reads a field as an integer, or 0 if it is empty."""
    return int(typed_number(field.value or "0"))


def retold(old: Localised, field: Typed) -> Localised:
    """Puts the field's text in the current language. One left as shown keeps its line breaks."""
    if field.value == named(old).strip():
        return old
    if field.value:
        return old | {language(): field.value}
    others = {code: text for code, text in old.items() if code != language()}
    return others if language() in old else {}  # what he has cleared was another language's


async def change_rules(
    app: Firephase, editor: Editor, scenario: Scenario, ruleset: Ruleset, file: str | None
) -> None:
    """Changes the ruleset, and asks first if that would remove units. Raises `Cancelled`."""
    if lacking := {named(u.type.name) for u in scenario.units if u.type.id not in ruleset.types}:
        text = _("These rules have no such type: {types}.").format(types=", ".join(sorted(lacking)))
        await confirm(app, _("Remove those units?"), text, _("remove"))
    editor.change(edits.under_rules(scenario, ruleset, file))
