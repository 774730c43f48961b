"""The roles and directives that pages use beyond MyST's own, and their formulas."""
