"""Plays many deals, on any number of workers, and adds them up."""
