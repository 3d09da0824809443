"""Documents, and their writers: text, Markdown, reStructuredText, HTML and JSON."""
