"""From terms to the text of kernel Python."""
