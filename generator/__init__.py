"""Print, check and playtest card games from one YAML file."""
