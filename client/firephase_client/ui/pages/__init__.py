"""Lists, forms, readers and dialogs, made of Textual's widgets and styled by `pages.tcss`."""
