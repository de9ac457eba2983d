"""Rulesets, scenarios and battle records, read and written."""
