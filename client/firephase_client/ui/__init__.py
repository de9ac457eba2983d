"""The Textual app. Every screen is lines of spans, so no text is ever parsed as markup."""

import os

# Textual reads this as it loads. Left to TERM, it would undo a palette picked in the settings.
os.environ["TEXTUAL_COLOR_SYSTEM"] = "truecolor"
