spoke_library(daemon USES spoke_config spoke_mcp spoke_runs)
