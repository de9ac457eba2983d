"""The screens around a battle: lists, dialogs and pages to read."""
