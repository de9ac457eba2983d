"""Moving, with all that can happen on the way.

Ask `routes` where a unit can go this turn, and `marches` how far a goal is over bare terrain.
Both run the search in `dijkstra` over a `step_graph`, on which `surroundings` puts the units.
`moving` carries a move out, with `overrun`, `overwatch`, `crews` and the `choices` that they raise.
"""
