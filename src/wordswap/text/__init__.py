"""Words, sentences, case and articles, in plain Python."""
