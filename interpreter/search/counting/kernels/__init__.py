"""The counting searches, in kernel Python."""
