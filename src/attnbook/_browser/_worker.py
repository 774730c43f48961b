"""The Python end of worker.js. Messages cross as JSON."""

import json
from collections.abc import Callable
from typing import Any

from attnbook._browser._stand_ins import fetch_recordings_with, leave_figures_undrawn
from attnbook.language import set_language


def start(language: str, post: Callable[[str], None], fetch: Callable[[str], Any]) -> Callable[[str], str]:
    """Return the function that answers the page's requests."""
    set_language(language)
    leave_figures_undrawn()
    fetch_recordings_with(lambda name: (content := fetch(name)) and content.to_bytes())
    from attnbook._browser._page import Page  # it imports figures, so the stand-ins come first

    page = Page(lambda message: post(json.dumps(message)))

    def answer(request: str) -> str:
        method, *arguments = json.loads(request)
        return json.dumps(getattr(page, method)(*arguments))

    return answer
