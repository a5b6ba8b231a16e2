"""Readers: each turns something outside the program into core values."""
