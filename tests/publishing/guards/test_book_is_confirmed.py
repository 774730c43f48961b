import pytest

from attnbook.publishing._guards._drift import REMEDY, drift_notices
from attnbook.publishing._output._places import book_sources


def test_no_section_has_changed_since_its_languages_were_confirmed_to_agree():
    if notices := drift_notices(book_sources()):
        advice = f"To mend this, {REMEDY}, and commit docs/confirmed. See docs/manual/translating.md."
        pytest.fail("\n".join([*notices, advice]), pytrace=False)
