"""What the adapters for agent frameworks share. It imports no framework."""
