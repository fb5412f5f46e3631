"""Recognise the exceptions whose cause is plain."""

import dis
import re

_PYTHON_2 = re.compile(
    r"name '(xrange|raw_input|unicode|basestring|long|cmp|reduce)' is not defined"
    r"|no attribute '(iteritems|itervalues|iterkeys|has_key)'|Missing parentheses in call to"
    r"|multiple exception types must be parenthesized|No module named '(sets|cPickle|__builtin__)'"
    r"|super\(\) takes at least"
)


def python_2_cause(error: BaseException) -> str | None:
    if not _PYTHON_2.search(str(error)):
        return None
    said = error.msg if isinstance(error, SyntaxError) else error
    return f"this looks like Python 2 ({said}); the gate runs Python 3, so port it first"


def unhashable_cause(error: BaseException, outcome: type) -> str | None:
    if isinstance(error, TypeError) and f"unhashable type: '{outcome.__name__}'" in str(error):
        return (
            f"{outcome.__name__} has __eq__ without __hash__, so no set can hold one; "
            "define __hash__, or make the dataclass frozen"
        )
    return None


def is_refusal(error: Exception) -> bool:
    """Tell a search that found nothing, or a deliberate ``raise``, from a crash."""
    if isinstance(error, LookupError | StopIteration | ValueError):
        return True
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    code = trace and trace.tb_frame.f_code.co_code[trace.tb_lasti]
    return code == dis.opmap["RAISE_VARARGS"]
