#include "hub/dispatch/paging.hpp"

#include <charconv>

#include "hub/dispatch/lookup.hpp"

namespace spoke::hub {

Result<std::int64_t> page_limit(const PageParams& params, std::int64_t standard) {
  if (!params.limit) return standard;
  SPOKE_CHECK(check_range("limit", *params.limit, 1, kLongestPage));
  return *params.limit;
}

Result<std::optional<Seq>> seq_cursor(const std::optional<std::string>& cursor) {
  if (!cursor) return std::nullopt;
  Seq seq = 0;
  const auto [rest, error] = std::from_chars(cursor->data(), cursor->data() + cursor->size(), seq);
  if (error == std::errc{} && *rest == '\0' && seq >= 0) return seq;
  return fail(Errc::invalid_request, "`cursor` must be one that this list gave");
}

Result<From> page_start(const OrderedPageParams& params) {
  SPOKE_TRY(seq, seq_cursor(params.cursor));
  return From{params.order.value_or(Order::asc), seq};
}

bool add_message(Page<Message>& page, Message message) {
  const std::size_t bytes = message.text.size();
  std::string key = std::to_string(message.seq);
  return page.add(std::move(message), std::move(key), bytes);
}

}  // namespace spoke::hub
