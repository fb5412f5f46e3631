"""The data that the stages share: specification, plan, results and problems."""
