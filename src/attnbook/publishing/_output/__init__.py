"""Where a build goes: the site's folder, drafts, and the server that shows them."""
