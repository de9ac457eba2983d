"""The ways into the editor, and the pages that open over it."""
