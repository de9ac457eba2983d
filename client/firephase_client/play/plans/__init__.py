"""Plans that stand for several orders: a group's move, a march over turns, and all the fire."""
