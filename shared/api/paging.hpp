#pragma once

#include <optional>
#include <string>

#include "shared/base/names.hpp"
#include "shared/base/shapes.hpp"

// How a list is read, one page at a time.
namespace spoke {

using Cursor = Nullable<std::string>;

struct PageParams {
  std::optional<std::string> cursor;
  std::optional<std::int64_t> limit;
};
BOOST_DESCRIBE_STRUCT(PageParams, (), (cursor, limit))

BOOST_DEFINE_ENUM_CLASS(Order, asc, desc)

struct OrderedPageParams : PageParams {
  std::optional<Order> order;
};
BOOST_DESCRIBE_STRUCT(OrderedPageParams, (PageParams), (order))

}  // namespace spoke
