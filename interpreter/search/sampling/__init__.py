"""Random playouts, and Monte Carlo tree search."""
