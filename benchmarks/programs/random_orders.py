"""python random_orders.py DATA MISSION COUNT: prints the processor seconds for so many orders.

Each is picked at random from all of `legal_orders`. It uses only the public API, so a release can
run it too. The mission and the ruleset are those in the folder DATA.
"""

import sys
from random import Random
from time import process_time

from firephase import Battle, legal_orders, load_ruleset, load_scenario, resolve, rolled_by


def main() -> None:
    data, name, count = sys.argv[1:]
    rules, random = load_ruleset(f"{data}/offensive.toml"), Random(1)
    mission = load_scenario(f"{data}/missions/{name}.toml", rules)
    battle, dice, began = Battle.start(mission), rolled_by(random), process_time()
    for _ in range(int(count)):
        if battle.result:
            battle = Battle.start(mission)
        side = battle.to_act or battle.side
        order = random.choice(list(legal_orders(battle, side)))
        battle = resolve(battle, side, order, dice).battle
    print(process_time() - began)


main()
