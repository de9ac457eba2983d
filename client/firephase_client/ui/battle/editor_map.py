"""The map in the editor."""

from firephase_client.ui.battle.modes.editor.map import EditorMap

__all__ = ["EditorMap"]
