spoke_library(cli USES spoke_daemon spoke_setup spoke_share)

spoke_test(cli SOURCES admin_test.cpp first_steps_test.cpp RUNS spoke spoke-hub ON_POSTGRES *)
spoke_test(node_client SOURCES node_client_test.cpp RUNS spoke spoke-hub)
spoke_test(disk SOURCES disk_test.cpp USES spoke_state RUNS spoke spoke-hub)
spoke_test(work SOURCES tasks_test.cpp RUNS spoke spoke-hub ON_POSTGRES *)
spoke_test(attachments SOURCES artifacts_test.cpp RUNS spoke spoke-hub ON_POSTGRES *)
spoke_test(conversation_commands SOURCES conversation_test.cpp RUNS spoke spoke-hub)
spoke_test(changes SOURCES changes_merging_test.cpp changes_test.cpp USES spoke_lending_testing
  RUNS spoke spoke-hub ON_POSTGRES Changes.Ask*:Changes.Comes*)
spoke_test(notify SOURCES notify_test.cpp RUNS spoke spoke-hub LABEL deploy
  ON_POSTGRES Notifications.A*)
spoke_test(team_day SOURCES team_day_test.cpp USES spoke_lending_testing
  RUNS spoke spoke-hub ON_POSTGRES TeamDay.*:TheBill.*)
