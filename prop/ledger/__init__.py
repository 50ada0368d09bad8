"""The party and its history, kept on disk."""
