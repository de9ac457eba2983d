"""Reading and writing rulesets, scenarios and armies, as people save and type them."""
