"""Turn feature files into tests. All use of pytest-bdd's internals is in this module.

Its own ``scenarios()`` will not do: it reads files as they are, lets a tag skip a scenario,
drops the first of two scenarios with one name, and forgets the line of an Examples row.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from pytest_bdd.gherkin_parser import GherkinDocument
from pytest_bdd.parser import FeatureParser, ScenarioTemplate
from pytest_bdd.scenario import _get_scenario_decorator, scenario_wrapper_template_registry
from pytest_bdd.utils import CONFIG_STACK

from . import files

PATHS = pytest.StashKey[list[Path]]()
"""The files to bind, when they are not simply all that lie under ``--features``."""

_LINE = "\n"  # heads an extra Examples column; no <placeholder> can name it


class _Reader(FeatureParser):
    def __init__(self, path: Path) -> None:
        super().__init__(str(path.parent), path.name)
        self.templates: list[ScenarioTemplate] = []

    def _parse_feature_file(self) -> GherkinDocument:
        document = files.parse(Path(self.abs_filename).read_text(files.ENCODING))
        for block in files.blocks(document["feature"]):
            block["tags"] = []
            if header := block.get("tableHeader"):
                for row in header, *block["tableBody"]:
                    line = _LINE if row is header else str(row["location"]["line"])
                    row["cells"].insert(0, {"location": row["location"], "value": line})
        return GherkinDocument.from_dict(document)

    def parse_scenario(self, *args: Any, **kwargs: Any) -> ScenarioTemplate:
        self.templates.append(super().parse_scenario(*args, **kwargs))
        return self.templates[-1]


def bind_features() -> Iterator[tuple[str, Callable[..., None]]]:
    """Yield a test for each scenario, under a name made from the scenario's."""
    config = CONFIG_STACK[-1]
    paths = config.stash.get(PATHS, None)
    if paths is None:
        folder = config.getoption("features_folder", files.FEATURES)
        paths = list(filter(files.is_feature, files.walk(folder)))
    taken: Counter[str] = Counter()
    for path in paths:
        reader = _Reader(path)
        feature = reader.parse()
        for template in reader.templates:
            name = "_".join(["test", *re.findall(r"[^\W_]+", template.name.lower())])
            taken[name] += 1
            bind = _get_scenario_decorator(feature, path.name, template, template.name)
            yield name if taken[name] == 1 else f"{name}__{taken[name]}", bind(lambda: None)


def place(item: pytest.Item) -> tuple[str, int]:
    """Return the file and line of the scenario, or of the Examples row, that ``item`` runs."""
    test: Any = item
    template = scenario_wrapper_template_registry[test.function]
    row = test.callspec.params["_pytest_bdd_example"] if hasattr(test, "callspec") else {}
    return template.feature.filename, int(row.get(_LINE, template.line_number))
