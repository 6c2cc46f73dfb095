"""Images, card lists, and files for virtual tabletops and print services."""
