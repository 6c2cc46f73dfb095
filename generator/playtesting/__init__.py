"""Runs rules engines: bots, checks, playtests and their statistics."""
