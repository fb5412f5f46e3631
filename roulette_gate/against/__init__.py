"""Lets the steps treat the code of --against as if it were the project's library."""
