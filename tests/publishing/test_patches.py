from types import SimpleNamespace

import pytest
from sphinx.errors import ExtensionError

from attnbook.publishing._patches import patch


def test_a_patch_changes_its_target_and_fails_if_that_is_gone():
    owner = SimpleNamespace(size=2)
    patch(owner, "size", lambda size: size + 1)
    with pytest.raises(ExtensionError, match="no longer has create_client"):
        patch(owner, "create_client", lambda _: None)
    assert vars(owner) == {"size": 3}
