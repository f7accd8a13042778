"""The rule sets, as pure functions from a sheet and terms to a trial."""
