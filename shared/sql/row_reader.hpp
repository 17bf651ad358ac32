#pragma once

#include <string>
#include <vector>

#include "shared/sql/columns.hpp"

// A column fills the field of the same name. The field `name` of an inner struct `author` has the
// column `author_name`. A field without a column keeps its default, and a column without a field
// is a fault in the query.
namespace spoke::sql {

template <class T>
concept Record = boost::describe::has_describe_members<T>::value;

template <class T>
concept OptionalRecord = OptionalField<T> && Record<typename T::value_type>;

inline constexpr int kNoColumn = -1;

// The column of each field.
std::vector<int> match_columns(const Row& row, const std::vector<std::string>& fields);

template <class T>
std::vector<std::string> field_names(const std::string& prefix = "") {
  std::vector<std::string> names;
  const T sample{};
  for_each_field(sample, [&]<class Field>(const char* name, const Field&) {
    std::vector<std::string> more{prefix + name};
    if constexpr (Record<Field>) more = field_names<Field>(more[0] + "_");
    if constexpr (OptionalRecord<Field>) {
      more = field_names<typename Field::value_type>(more[0] + "_");
    }
    names.insert(names.end(), more.begin(), more.end());
  });
  return names;
}

// Reads the rows of one query.
template <class T>
class RowReader {
 public:
  T read(const Row& row) {
    T value{};
    if constexpr (Record<T>) {
      static const std::vector<std::string> kFields = field_names<T>();
      if (columns_.empty()) columns_ = match_columns(row, kFields);
      next_ = 0;
      fill(row, value);
    } else {
      read_column(row, 0, value);
    }
    return value;
  }

 private:
  // False if every column that it would read is null or missing.
  template <class Field>
  bool fill(const Row& row, Field& field) {
    bool found = false;
    if constexpr (Record<Field>) {
      for_each_field(field, [&](const char*, auto& inner) { found = fill(row, inner) || found; });
    } else if constexpr (OptionalRecord<Field>) {
      typename Field::value_type inner{};
      found = fill(row, inner);
      if (found) field = std::move(inner);
    } else {
      const int column = columns_[next_++];
      found = column != kNoColumn && !row.is_null(column);
      if (found) read_column(row, column, field);
    }
    return found;
  }

  std::vector<int> columns_;
  std::size_t next_ = 0;
};

}  // namespace spoke::sql
