"""Codes of languages, such as de and pt-BR."""


def base_language(code: str) -> str:
    """The language without its region or script: pt, for pt-BR."""
    return code.lower().replace("_", "-").partition("-")[0]
