"""What `check.py` runs beside the usual checks."""
