"""Rewrite a share of a text's words: protect spans, choose words, apply edits."""
