"""Building never runs this file."""

raise SystemExit("the rules file was run")
