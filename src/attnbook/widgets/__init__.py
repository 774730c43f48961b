"""Experiment results as interactive HTML, a module a chapter. Text follows ``attnbook.language``."""

from attnbook.widgets._plot import plot
from attnbook.widgets._widget import Widget

__all__ = ["Widget", "plot"]
