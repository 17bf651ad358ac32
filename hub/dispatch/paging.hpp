#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hub/store/rows/messages.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/api/limits.hpp"

namespace spoke::hub {

inline constexpr std::int64_t kShortPage = 100;
inline constexpr std::int64_t kLongestPage = 1000;

Result<std::int64_t> page_limit(const PageParams& params, std::int64_t standard);
Result<std::optional<Seq>> seq_cursor(const std::optional<std::string>& cursor);
Result<From> page_start(const OrderedPageParams& params);

// Fills until it has `limit` rows or enough bytes. Only a row that does not fit sets the cursor.
template <class Row>
class Page {
 public:
  explicit Page(std::int64_t limit) : limit_(limit) {}

  bool add(Row row, std::string key, std::size_t bytes = 0) {
    if (std::ssize(rows_) >= limit_ || bytes_ >= kEnoughBytes) {
      next_ = last_key_;
      return false;
    }
    rows_.push_back(std::move(row));
    last_key_ = std::move(key);
    bytes_ += bytes;
    return true;
  }

  bool empty() const { return rows_.empty(); }
  const Cursor& next() const { return next_; }
  std::vector<Row> take() { return std::move(rows_); }

  template <class List>
  List as() {
    return {take(), next_};
  }

 private:
  static constexpr std::size_t kEnoughBytes = 4 * kMiB;

  std::int64_t limit_;
  std::vector<Row> rows_;
  std::size_t bytes_ = 0;
  std::string last_key_;
  Cursor next_;
};

bool add_message(Page<Message>& page, Message message);

}  // namespace spoke::hub
