# Tells mypy what the package beside this file does at run time.
from steps.plugin import *  # noqa: F403
