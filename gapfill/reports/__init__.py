"""Reports: each turns results into text."""
