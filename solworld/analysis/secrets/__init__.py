"""Questions about worlds with secrets."""
