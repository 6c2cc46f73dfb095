"""What has been printed, and what has changed since."""
