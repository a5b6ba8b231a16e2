"""Spells a manifest anew, or edits one in place."""
