"""The pure middle: kernel sets and schema history in, findings and plans out."""
