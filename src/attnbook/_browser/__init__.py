"""What runs a page's code in the reader's browser, under Pyodide. It is plain Python, and is tested as such.

A page is a list of steps, of these kinds:

- ``cell``: code that the reader sees and may edit;
- ``answer``: the reader's work on an exercise;
- ``output``: a cell of which only the figure or widget is shown;
- ``hidden`` and ``claim``: one statement of a hidden cell, without and with assertions;
- ``eval``: an expression whose value stands in the prose.
"""
