"""The gate: files -> specification -> plan -> results -> verdict -> reports."""

__version__ = "1.7.0"
