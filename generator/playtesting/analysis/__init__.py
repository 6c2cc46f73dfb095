"""What a playtest, a comparison or a study found."""
