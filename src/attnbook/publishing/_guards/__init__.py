"""The checks that keep a fault from being published."""
