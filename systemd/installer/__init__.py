"""What `install.sh` runs. It needs the standard library alone."""
