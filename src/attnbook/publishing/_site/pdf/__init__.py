"""Print the built site as one PDF a language, or as handouts. Needs the ``pdf`` extra and Chromium."""
