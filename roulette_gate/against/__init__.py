"""The code that is judged: the built-in library, or a solution made to look like it."""
