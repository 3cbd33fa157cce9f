"""Runs work on other processes, or on a cluster, and brings the results back in order."""
