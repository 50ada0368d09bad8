"""Pure: events become a scene and cues, and a scene at a time becomes a frame."""
