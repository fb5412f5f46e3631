"""Offer a function to paste for a step that is not written. It fails until it is filled in.

Then a bet of <stake> is refused  ->  @then(parsers.parse("a bet of {stake} is refused"))
                                      def a_bet_of_stake_is_refused(game, stake): ...
"""

import json
import keyword
import re

from ..model.specification import PLACEHOLDER, Step

IMPORTS = "from pytest_bdd import given, parsers, then, when"
_TAKEN = re.compile("game|library|request|datatable|docstring|given|when|then|parsers|pytest_.*")
_MOST_WORDS = 10


def snippet(step: Step, written: str, columns: list[str]) -> str:
    """``written`` is the step's text, in which the placeholders of ``columns`` are unfilled."""
    arguments = {column: _identifier(column) for column in columns}
    matcher = _literal(written)
    if arguments:
        escaped = written.replace("{", "{{").replace("}", "}}")
        pattern = PLACEHOLDER.sub(lambda found: _field(found, arguments), escaped)
        matcher = f"parsers.parse({_literal(pattern)})"
    parameters = ["game", *dict.fromkeys(arguments.values())]
    if step.table:
        parameters.append("datatable")
    if step.doc_string is not None:
        parameters.append("docstring")
    return (
        f"@{step.kind}({matcher})\n"
        f"def {_identifier(written)}({', '.join(parameters)}):\n"
        "    raise NotImplementedError"
    )


def _field(placeholder: re.Match[str], arguments: dict[str, str]) -> str:
    name = arguments.get(placeholder[1])
    return f"{{{name}}}" if name else placeholder[0]


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _identifier(text: str) -> str:
    letters = "".join(each if f"a{each}".isidentifier() else " " for each in text.lower())
    name = "_".join(letters.split()[:_MOST_WORDS])
    is_free = not (keyword.iskeyword(name) or _TAKEN.fullmatch(name))
    return name if name[:1].isalpha() and is_free else f"the_{name}"
