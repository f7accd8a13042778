"""Percentile rolls: a DragonQuest and Rolemaster blend."""
