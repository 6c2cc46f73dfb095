def playtest() -> None:
    raise NotImplementedError
