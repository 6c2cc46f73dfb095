"""A live page of every face, on this computer only."""
