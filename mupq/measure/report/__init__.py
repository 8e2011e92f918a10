"""Views of stored results. Nothing here builds or runs anything."""
