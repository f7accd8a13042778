"""Everything that crosses the socket. `protocol/` is generated from these types."""

PROTOCOL = 1
