"""Parse one feature file into blocks, keeping the lines that Gherkin's own tree forgets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from gherkin.ast_builder import AstBuilder
from gherkin.errors import CompositeParserException, ParserException

from roulette_bdd import feature_files

from ..model.problems import Problem, count, some_of
from ..model.specification import Block, Feature, Row, Step
from .limits import LINE_CHARACTERS

_HEADINGS = {"FeatureLine", "RuleLine", "BackgroundLine", "ScenarioLine", "ExamplesLine"}
_KINDS = {"Context": "given", "Action": "when", "Outcome": "then", "Unknown": ""}
_REQ = "@req:"
_LIMITED = {*_HEADINGS, "StepLine", "TableRow"}

# A phrase of Gherkin's error, and what to say instead. The first that fits is used.
_CAUSES = {
    "#FeatureLine": 'a feature file begins with "Feature: " and a name, after any tags',
    "too long": f"a heading, step or row may have {LINE_CHARACTERS:,} characters at most",
    "cell count": 'the row "{text}" has {cells}, but the heading has {columns}; {remedy}',
    "tag may not": "a tag cannot hold a space; write @req:ID, and start each tag with @",
    "Language not": "Gherkin has no such language; remove this line to write in English",
    "end of file": "the file ends too soon: a tag needs a heading, and a doc string its close",
    "": 'Gherkin cannot place "{text}" here. A step begins with Given, When, Then, And or But; '
    'a heading with "Scenario:", "Examples:" or "Rule:"; a row with |; a remark with #',
}
_TAGGED = '"{text}" cannot have a tag; move the tag above a Feature, Rule, Scenario or Examples'


def parse(feature: Feature, text: str) -> list[Problem]:
    """Fill in ``feature`` from its text, or return what prevents that."""
    builder = _Builder()
    try:
        tree = feature_files.parse(text, builder).get("feature")
    except CompositeParserException as failure:
        return list(_explain(feature.file, text.removesuffix("\n").split("\n"), failure.errors))
    if tree is None:
        return [Problem(feature.file, 1, "this file holds no Feature; write one, or delete it")]
    feature.root = builder.block("feature", tree)
    feature.language = tree["language"]
    return []


def _explain(file: str, lines: list[str], errors: list[ParserException]) -> Iterator[Problem]:
    first_on_line = {error.location["line"]: error for error in reversed(errors)}
    for _, error in sorted(first_on_line.items()):
        line = min(error.location["line"], len(lines))
        message = str(error).partition(", got '")[0]
        phrase = next(phrase for phrase in _CAUSES if phrase in message)
        is_tagged = not phrase and _follows_a_tag(lines, line)
        cause = _TAGGED if is_tagged else _CAUSES[phrase]
        yield Problem(file, line, cause.format_map(_facts(lines, line)))
        if phrase == "#FeatureLine" or is_tagged:  # every later line is out of place too
            return


def _follows_a_tag(lines: list[str], line: int) -> bool:
    above = (text.strip() for text in reversed(lines[: line - 1]))
    nearest = next((text for text in above if text and not text.startswith("#")), "")
    return nearest.startswith("@")


def _facts(lines: list[str], line: int) -> dict[str, object]:
    """Describe a line. If it is a row, its table begins after the last line of another kind."""
    above = (text.strip() for text in reversed(lines[:line]))
    rows = [text for text in takewhile(lambda text: text[:1] in "|#", above) if text[:1] == "|"]
    cells = [re.split(r"(?<!\\)\|", row.replace("\\\\", ""))[1:] for row in rows] or [[""]]
    *in_row, after_the_row = cells[0]
    *columns, _ = cells[-1]
    return {
        "text": lines[line - 1].strip()[:200],
        "cells": count(len(in_row), "cell"),
        "columns": len(columns),
        "remedy": _remedy_for_a_row(len(in_row), after_the_row, columns),
    }


def _remedy_for_a_row(cells: int, after_the_row: str, columns: list[str]) -> str:
    if cells > len(columns):
        return "take one out, or add a column"
    if after_the_row:
        return "end it with |"
    lacking = [f'"{column.strip()}"' for column in columns[cells:]]
    which = "the column {} has" if len(lacking) == 1 else "the columns {} have"
    return f"{which.format(some_of(lacking))} no cell"


class _Builder(AstBuilder):
    def __init__(self) -> None:
        super().__init__()
        self._heading = 0
        self._prose: dict[int, dict[int, str]] = defaultdict(dict)
        self._lost: dict[int, str] = {}

    def build(self, token: Any) -> None:
        line = token.location["line"]
        if token.matched_type in _HEADINGS:
            self._heading = line
        elif token.matched_type == "TableRow":
            self._lost[line] = re.sub(r"\\.", "..", token.token_value()).rpartition("|")[2].strip()
        elif token.matched_type == "Other" and self.current_node.rule_type == "Description":
            self._prose[self._heading][line] = token.matched_text.strip()
        super().build(token)
        if token.matched_type in _LIMITED and len(token.token_value().strip()) > LINE_CHARACTERS:
            raise ParserException("too long", token.location)

    def block(self, kind: str, node: dict[str, Any]) -> Block:
        children = [pair for child in node.get("children", ()) for pair in child.items()]
        children += [("examples", examples) for examples in node.get("examples", ())]
        rows = [node["tableHeader"], *node["tableBody"]] if "tableHeader" in node else []
        tags = {_tag(tag["name"]): _line(tag) for tag in node.get("tags", ())}
        return Block(
            kind=kind,
            keyword=node["keyword"],
            name=node["name"],
            line=_line(node),
            prose=self._prose[_line(node)],
            tags=tags,
            claims={tag[len(_REQ) :]: at for tag, at in tags.items() if tag.startswith(_REQ)},
            steps=list(map(self._step, node.get("steps", ()))),
            children=[self.block(*child) for child in children],
            table=list(map(self._row, rows)),
        )

    def _row(self, node: dict[str, Any]) -> Row:
        return Row(_line(node), [cell["value"] for cell in node["cells"]], self._lost[_line(node)])

    def _step(self, node: dict[str, Any]) -> Step:
        table = tuple(map(self._row, node.get("dataTable", {}).get("rows", ())))
        doc_string = node.get("docString", {}).get("content")
        kind = _KINDS[node["keywordType"]]
        return Step(node["keyword"].strip(), node["text"], _line(node), kind, table, doc_string)


def _line(node: dict[str, Any]) -> int:
    return int(node["location"]["line"])


def _tag(typed: str) -> str:
    return re.sub(f"(?i)^{_REQ}", _REQ, typed)
