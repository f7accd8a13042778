"""The sockets: sign-in, limits, the commit before the send, and static files."""
