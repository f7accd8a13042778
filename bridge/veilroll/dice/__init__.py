"""Dice: notation, rolling from an injected source, and exact odds."""
