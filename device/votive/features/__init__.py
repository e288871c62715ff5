"""Optional behaviour. Each module or package is one Part."""
