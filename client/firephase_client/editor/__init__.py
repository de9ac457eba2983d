"""The mission editor, with no Textual: the edits, their history, the faults and the file."""
