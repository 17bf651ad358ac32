#include "node/isolation/thread_files.hpp"

#include "node/isolation/paths.hpp"
#include "shared/base/codec.hpp"

namespace spoke::node {

Result<std::optional<ThreadRecord>> read_record(const ThreadFiles& files) {
  if (!path_exists(files.record())) return std::nullopt;
  SPOKE_TRY(text, read_file(files.record()));
  SPOKE_TRY(record, decode<ThreadRecord>(parse_json(text)));
  return record;
}

Result<> write_record(const ThreadFiles& files, const ThreadRecord& record) {
  return write_file(files.record(), dump_json(encode(record)));
}

}  // namespace spoke::node
