"""The TOML config, the data folder, and the settings remembered from play."""

from prop.config.reading import Setup, load_setup, read_config
from prop.config.schema import Config

__all__ = ["Config", "Setup", "load_setup", "read_config"]
