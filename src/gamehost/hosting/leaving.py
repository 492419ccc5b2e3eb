"""How a person's leaving reaches whoever opened their screen."""


class Leave(BaseException):
    """The person has quit, or their input has ended. It is no error, so no guard stops it."""


def leave_if_asked(text: str) -> None:
    if text.lower() in ("quit", "exit", "q"):
        raise Leave
