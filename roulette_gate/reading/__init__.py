"""From files to a specification, and the problems that keep it from being trusted."""
