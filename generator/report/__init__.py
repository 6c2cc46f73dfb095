"""A playtest study as one self-contained web page."""

from generator.report.page import write_report

__all__ = ["write_report"]
