"""The sampling searches, in kernel Python."""
