"""python random_orders.py MISSION COUNT: prints the processor seconds for so many random orders.

Each is picked from all of `legal_orders`. It uses only the public API, so a release can run it too.
"""

import sys
from random import Random
from time import process_time

from firephase import Battle, legal_orders, load_mission, resolve, rolled_by


def main() -> None:
    mission, random = load_mission(sys.argv[1]), Random(1)
    battle, dice, began = Battle.start(mission), rolled_by(random), process_time()
    for _ in range(int(sys.argv[2])):
        if battle.result:
            battle = Battle.start(mission)
        side = battle.to_act or battle.side
        order = random.choice(list(legal_orders(battle, side)))
        battle = resolve(battle, side, order, dice).battle
    print(process_time() - began)


main()
