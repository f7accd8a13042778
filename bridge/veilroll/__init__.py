"""Secret checks for Foundry VTT."""

__version__ = "0.1.0"
