"""Random four-player UNO in RLCard 1.2. Prints the CPU seconds that N decisions take."""

import random
import sys
import time

import rlcard  # not rlcard.agents, whose import runs pip

env = rlcard.make("uno", config={"seed": 1, "game_num_players": 4})
chance, started = random.Random(1), time.process_time()
state, _ = env.reset()
for _decision in range(int(sys.argv[1])):
    state, _ = env.step(chance.choice(list(state["legal_actions"])))
    if env.is_over():
        state, _ = env.reset()
print(time.process_time() - started)
