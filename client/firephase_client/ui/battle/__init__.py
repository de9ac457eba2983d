"""The battle screen. All but the `*_screen` modules are free of Textual."""
