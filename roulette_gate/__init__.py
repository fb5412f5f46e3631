"""The gate: files -> specification -> results -> verdict -> reports."""
