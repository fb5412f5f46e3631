"""The steps that a project's tests can use. pytest says which, for each test module."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from roulette_bdd import binding
from roulette_bdd.sentences import is_built_in

from ..model.problems import Unusable
from ..model.specification import Case
from ..paths import TEAMS_PLUGIN
from ..reading.vocabulary import Vocabulary
from .bdd_internals import visible_steps
from .matching import Collected


class VisibleSteps:
    def __init__(self, collected: Collected, shown: Callable[[Path], str]) -> None:
        self._shown = shown
        self._vocabularies: dict[object, Vocabulary] = {}
        steps_in = cache(visible_steps)
        modules = {case: own[0].parent for case, own in collected.by_case.items() if own}
        nodes = dict.fromkeys(modules.values()) or [collected.session]
        steps = [step for node in nodes for step in steps_in(node)]
        self._has_built_in = any(is_built_in(definition) for definition, _ in steps)
        if self._has_built_in:  # their hooks will do this too, but later
            binding.compose_accents(collected.session.config)
        self.in_all = self._vocabulary(steps)
        by_module = {node: self._vocabulary(steps_in(node)) for node in nodes}
        self.by_case = {case: by_module[module] for case, module in modules.items()}

    def _vocabulary(self, steps: list[tuple[binding.Definition, int]]) -> Vocabulary:
        """Modules that see the same steps share one, and so share what it has worked out."""
        key = frozenset((id(definition), nearness) for definition, nearness in steps)
        if key not in self._vocabularies:
            nearest_last = sorted(steps, key=lambda step: step[1])
            nearness = {definition.step_func: near for definition, near in nearest_last}
            visible = {id(definition) for definition, _ in steps}
            in_order = [each for each in binding.definitions() if id(each) in visible]
            self._vocabularies[key] = Vocabulary(in_order, self._shown, nearness)
        return self._vocabularies[key]

    def require_the_plugin(self, cases: Iterable[Case]) -> None:
        """A suite may do without the built-in steps, but not if a feature uses them."""
        if self._has_built_in:
            return
        from ..reading.built_in import is_surely_built_in  # slow to import, and seldom needed

        for case in cases:
            for step in case.steps:
                if not self.in_all.matching(step.text) and is_surely_built_in(step.text):
                    cause = "this is a built-in step, and the project's pytest does not load those"
                    remedy = f'put "{TEAMS_PLUGIN}" first in pytest_plugins, in conftest.py'
                    raise Unusable(str(case.feature.path), step.line, f"{cause}; {remedy}")
