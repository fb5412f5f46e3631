"""Recognise a solution that was written for Python 2, by a name or a statement that only it had.

NameError: name 'xrange' is not defined  ->  this looks like Python 2; port it first
"""

import re
from pathlib import Path

from roulette_bdd.failures import Place

from ..model.problems import Unusable
from .tracebacks import origin

_BUILTINS = {"xrange", "raw_input", "unicode", "basestring", "long", "cmp"}
_DICT_METHODS = {"iteritems", "itervalues", "iterkeys", "has_key"}
_MODULES = {"sets", "cPickle", "__builtin__"}
_STATEMENT = re.compile(r"(^|[:;])\s*((print|exec)\s+[^\s(=]|except\s+[\w.]+\s*,\s*\w+\s*:)")


def refuse_python_2(error: BaseException, root: Path) -> None:
    if _shows_python_2(error):
        message = error.msg if isinstance(error, SyntaxError) else error
        cause = f"this looks like Python 2 ({message}); the gate runs Python 3, so port it first"
        raise Unusable(*(origin(error, root) or Place(str(root))), cause)


def _shows_python_2(error: BaseException) -> bool:
    match error:
        case NameError():
            return error.name in _BUILTINS
        case AttributeError():
            return error.name in _DICT_METHODS and isinstance(error.obj, dict)
        case ModuleNotFoundError():
            return error.name in _MODULES
        case SyntaxError():
            return bool(_STATEMENT.search(error.text or ""))
    return False
