# Tells mypy what the package beside this file does at run time.
from steps.machinery import bet_names as bet_names
from steps.machinery import bet_values as bet_values
from steps.machinery import binding as binding
from steps.machinery import checks as checks
from steps.machinery import files as files
from steps.machinery import game as game
from steps.machinery import margin as margin
from steps.machinery import parameters as parameters
from steps.machinery import sentences as sentences
from steps.machinery import spelling as spelling
from steps.machinery import values as values
