"""Turn pages into the notebooks that readers download."""
