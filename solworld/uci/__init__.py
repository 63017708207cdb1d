"""A chess world as an engine that speaks UCI."""
