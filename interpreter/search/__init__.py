"""The searches: kernels in kernel Python, and the drivers that run them."""
