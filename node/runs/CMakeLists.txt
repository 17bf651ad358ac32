spoke_library(runs SOURCES backlog.cpp execution.cpp journal.cpp policy.cpp reporter.cpp runner.cpp tool_approvals.cpp
  USES spoke_link spoke_providers)
