"""Run a page's cells, and decide what need not run again."""
