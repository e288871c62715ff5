"""Saying no."""


class Refusal(Exception):
    """Something that cannot be done. The message gives the cause, and what can be done instead."""


def refuse_if(reason: str) -> None:
    if reason:
        raise Refusal(reason)


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Refusal(otherwise)
