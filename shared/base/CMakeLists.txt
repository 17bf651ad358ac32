spoke_library(base
  USES Boost::headers fmt::fmt nlohmann_json::nlohmann_json tl::expected utf8cpp OpenSSL::Crypto)
set_source_files_properties(codec.cpp PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
