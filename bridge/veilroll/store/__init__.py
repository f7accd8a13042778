"""SQLite: one file for every table of a bridge."""
