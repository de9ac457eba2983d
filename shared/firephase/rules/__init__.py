"""The combat core: pure, a file to a rule. Labels such as G3 are those of docs/rules.md."""
