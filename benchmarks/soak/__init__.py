"""Convention days through the whole service, while its devices fail and return."""
