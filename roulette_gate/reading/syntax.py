"""Parse one feature file into blocks, keeping the lines that Gherkin's own tree forgets."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gherkin.ast_builder import AstBuilder
from gherkin.errors import CompositeParserException, ParserException

from ..bundled import files
from ..problems import Problem
from ..specification import Block, Feature, Row, Step
from .limits import LINE_CHARACTERS

_HEADINGS = {"FeatureLine", "RuleLine", "BackgroundLine", "ScenarioLine", "ExamplesLine"}
_LIMITED = {*_HEADINGS, "StepLine", "TableRow"}

# A phrase of Gherkin's error, and what to say instead. The first that fits is used.
_CAUSES = {
    "#FeatureLine": 'a feature file begins with "Feature: " and a name, after any tags',
    "too long": f"a heading, step or row may have {LINE_CHARACTERS:,} characters at most",
    "cell count": "this row has more or fewer cells than the first; put a | round every cell",
    "tag may not": "a tag cannot hold a space; write @req:ID, and start each tag with @",
    "Language not": "Gherkin has no such language; remove this line to write in English",
    "end of file": "the file ends too soon: a tag needs a heading, and a doc string its close",
    "": 'Gherkin cannot place "{}" here. A step begins with Given, When, Then, And or But; '
    'a heading with "Scenario:", "Examples:" or "Rule:"; a row with |; a remark with #',
}


def parse(feature: Feature, text: str) -> list[Problem]:
    """Fill in ``feature`` from its text, or return what prevents that."""
    builder = _Builder()
    try:
        tree = files.parse(text, builder).get("feature")
    except CompositeParserException as failure:
        return list(_explain(feature.file, text.removesuffix("\n").split("\n"), failure.errors))
    if tree is None:
        return [Problem(feature.file, 1, "this file holds no Feature; write one, or delete it")]
    feature.root, feature.language = builder.block("feature", tree), tree["language"]
    return []


def _explain(file: str, lines: list[str], errors: list[ParserException]) -> Iterator[Problem]:
    first_on_line = {error.location["line"]: error for error in reversed(errors)}
    for _, error in sorted(first_on_line.items()):
        line = min(error.location["line"], len(lines))
        phrase = next(p for p in _CAUSES if p in str(error).partition(", got '")[0])
        yield Problem(file, line, _CAUSES[phrase].format(lines[line - 1].strip()[:200]))
        if phrase == "#FeatureLine":  # without it, every later line is out of place too
            return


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
        tags = [tag for tag in node.get("tags", ()) if tag["name"].lower().startswith("@req:")]
        return Block(
            kind=kind,
            keyword=node["keyword"],
            name=node["name"],
            line=_line(node),
            prose=self._prose[_line(node)],
            claims={tag["name"][len("@req:") :]: _line(tag) for tag in tags},
            steps=list(map(_step, node.get("steps", ()))),
            children=[self.block(*child) for child in children],
            table=[
                Row(_line(row), [cell["value"] for cell in row["cells"]], self._lost[_line(row)])
                for row in rows
            ],
        )


def _step(node: dict[str, Any]) -> Step:
    attachment = node.get("dataTable") or node.get("docString")
    checks = node["keywordType"] == "Outcome"
    at = _line(attachment) if attachment else None
    return Step(node["keyword"].strip(), node["text"], _line(node), checks, at)


def _line(node: dict[str, Any]) -> int:
    return int(node["location"]["line"])
