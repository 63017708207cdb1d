"""The sampler of possible plays, in kernel Python."""
