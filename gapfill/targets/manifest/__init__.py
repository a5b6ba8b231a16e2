"""Turns plans into changes to a manifest, and to the files that are generated from it."""
