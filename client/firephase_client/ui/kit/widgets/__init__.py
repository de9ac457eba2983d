"""Textual's widgets as the pages use them: fed literal text, and clear without colour."""
