"""Dicing Dome. Its Python modules are internal: build on the commands, scripts and routes."""
