"""From a checked world to moves and answers. Nothing here prints."""
