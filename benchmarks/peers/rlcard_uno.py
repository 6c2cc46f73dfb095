"""Random four-player UNO in RLCard 1.2. Prints its decisions a CPU second."""

import random
import time

import rlcard  # not rlcard.agents, whose import runs pip

env = rlcard.make("uno", config={"seed": 1, "game_num_players": 4})
chance, decisions, started = random.Random(1), 0, time.process_time()
while time.process_time() - started < 3:
    state, _ = env.reset()
    while not env.is_over():
        state, _ = env.step(chance.choice(list(state["legal_actions"])))
        decisions += 1
print(decisions / (time.process_time() - started))
