"""From untyped sentences to the checked world."""
