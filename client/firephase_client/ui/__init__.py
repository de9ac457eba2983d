"""The Textual app. Every screen is lines of spans, so no text is ever parsed as markup."""
