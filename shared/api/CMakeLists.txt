spoke_library(api USES spoke_base)

spoke_fuzzer(frames USES spoke_api)
spoke_fuzzer(invite_link USES spoke_api)
