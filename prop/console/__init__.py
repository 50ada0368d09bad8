"""The game master's pages, the stage, and the routes behind them."""
