"""One ranked search over every log, problem, analysis and checkpoint. It keeps no index."""
