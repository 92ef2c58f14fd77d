"""The ways in for agents: MCP, hooks, and the configuration that connects them."""
