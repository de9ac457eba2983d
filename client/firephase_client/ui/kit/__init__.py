"""What pages are made of: a frame, forms, pickers, readers and dialogs, styled by `pages.tcss`."""
