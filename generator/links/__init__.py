"""Links to Google Sheets. `download` is the only code that fetches anything from the internet."""
