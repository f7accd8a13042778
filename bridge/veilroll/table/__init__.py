"""A table, with no I/O: who and a request in; changes and addressed frames out."""
