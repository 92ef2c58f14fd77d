"""One ranked search over every problem, analysis and checkpoint. It keeps no index."""
