"""What a battle is made of: the map, the units, the tables, the orders and the events."""
