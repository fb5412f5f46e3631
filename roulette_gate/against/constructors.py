"""A beginner's typos in a constructor, which no adapter would mend.

def _init_(self, amount, outcome)  ->  Python never calls Bet._init_; write __init__
"""

import inspect
import re
from types import FunctionType
from typing import NamedTuple

_NEARLY_INIT = re.compile(r"(?i)_+init_+")
_PERHAPS_INIT = re.compile(r"(?i)_*in+i?t_*")
"""A method such as init() or __int__() may be meant as it is, if the class can be called."""


class Typo(NamedTuple):
    method: object
    cause: str


def typo_in_constructor(thing: object, can_be_called: bool) -> Typo | None:
    if not isinstance(thing, type):
        return None
    methods = {each.__name__: each for each in vars(thing).values() if inspect.isfunction(each)}
    if init := vars(thing).get("__init__"):
        if inspect.isfunction(init) and _lacks_self(init):
            return Typo(init, f"{thing.__name__}.__init__ lacks self; make it the first parameter")
        return None
    mistyped = _NEARLY_INIT if can_be_called else _PERHAPS_INIT
    for name in filter(mistyped.fullmatch, methods):
        remedy = "write __init__, with two underscores on each side"
        return Typo(methods[name], f"Python never calls {thing.__name__}.{name}; {remedy}")
    return None


def _lacks_self(init: FunctionType) -> bool:
    """A first parameter under another name, such as "this", is no typo."""
    code = init.__code__
    has_no_parameter = not (code.co_argcount or code.co_flags & inspect.CO_VARARGS)
    return has_no_parameter or "self" in code.co_names or "self" in code.co_varnames[1:]
