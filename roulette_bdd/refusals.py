"""Tell an error that the code means from a crash.

raise InvalidBet("over the limit")  ->  meant
return limt                         ->  a crash: no raise statement made this NameError
"""

import dis

from .failures import StepFailed

_RAISE = dis.opmap["RAISE_VARARGS"]
_OWN_PACKAGES = ("roulette_bdd", "roulette_gate")


def is_meant(error: Exception) -> bool:
    """Tell whether a ``raise`` in the code made ``error``. Code that is not written means none."""
    trace = error.__traceback__
    if trace is None or isinstance(error, NotImplementedError | StepFailed):
        return False
    while trace.tb_next:
        trace = trace.tb_next
    frame = trace.tb_frame
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    return package not in _OWN_PACKAGES and frame.f_code.co_code[trace.tb_lasti] == _RAISE
