"""What each phrase of the grammar means: cards, players, numbers, and yes or no."""
