"""From the verdict to the terminal, the JUnit file and the page."""
