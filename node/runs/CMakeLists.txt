spoke_library(runs
  SOURCES admission.cpp attachments.cpp backlog.cpp changes.cpp checkouts.cpp conversation.cpp
          execution.cpp isolated_run.cpp journal.cpp policy.cpp prompt.cpp reporter.cpp runner.cpp
          session_choice.cpp tool_approvals.cpp upload.cpp
  USES spoke_link spoke_providers)

spoke_test(conversation SOURCES conversation_test.cpp USES spoke_runs)
