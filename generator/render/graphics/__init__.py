"""Boxes, matrices, colours and cut shapes."""
