spoke_library(api USES spoke_base md4c::md4c)

spoke_fuzzer(frames USES spoke_api)
spoke_fuzzer(invite_link USES spoke_api)
spoke_fuzzer(mentions USES spoke_api)
spoke_fuzzer(file_names USES spoke_api)
