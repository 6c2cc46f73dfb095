"""The layers that `state.SentenceState` is built from, with `machine` at the bottom."""
