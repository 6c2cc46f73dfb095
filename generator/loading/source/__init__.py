"""What was written, with its lines, before it has a meaning."""
