"""One game: its setup, its play loop, and the contract that its rules must keep."""
