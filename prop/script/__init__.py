"""Scripts: play written down as text, to be replayed with the same rulings."""
