spoke_library(base
  USES Boost::headers fmt::fmt nlohmann_json::nlohmann_json tl::expected utf8cpp OpenSSL::Crypto)
set_source_files_properties(json_text.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
