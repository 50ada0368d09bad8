"""Checks a build, and gives the cure for whatever is wrong."""
