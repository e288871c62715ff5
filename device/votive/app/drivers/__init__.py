"""Choosing real or mock drivers. Each module is imported only when its part is built."""
