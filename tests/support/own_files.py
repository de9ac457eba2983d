"""What an author might write: a ruleset with a type of his own, and a mission that names it."""

from firephase_client.editor.spares import spares_folder

SCOUTS = """\
extends = "built-in"
name = "With scouts"

[soldiers.scout]
name = "Scout"
letter = "z"
armour = "crew"
move = 7
move_wounded = 4
weapons = ["pistol"]
"""

PATROL = '''\
name = "Night patrol"
briefing = "Find the sentry."
rules = "scouts.toml"
turns = 3
map = """
........
...#....
........
"""
units = [
  { id = "eye", type = "scout", side = "steel", at = "A1" },
  { id = "sentry", type = "empire-rifleman", side = "empire", at = "H3" },
]
'''

PICKET = PATROL.replace('rules = "scouts.toml"\n', "").replace('"scout"', '"steel-crew"')
PICKET = PICKET.replace("Night patrol", "Picket")


def fill_shelf(folder):
    """With both missions, the ruleset, and a file that is broken."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {"scouts": SCOUTS, "patrol": PATROL, "picket": PICKET, "torn": PICKET[:-20]}
    for stem, text in files.items():
        (folder / f"{stem}.toml").write_text(text, encoding="utf-8")
    return folder


def spare_files():
    """The spare copies of all editors, running or not."""
    return sorted(spares_folder().glob("*.json"))
