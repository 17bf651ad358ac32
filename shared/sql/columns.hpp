#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "shared/base/names.hpp"
#include "shared/base/shapes.hpp"
#include "shared/base/text.hpp"

// How fields are kept in columns: times as milliseconds since 1970, booleans as 0 or 1, enums by
// name, and lists of ids or handles as words with spaces between. A list of records is read as
// their ids alone.
namespace spoke::sql {

// For a BYTEA column. Text columns take only UTF-8.
struct Blob {
  std::string bytes;
};

// A null has a type too, so that PostgreSQL never has to guess a parameter's.
struct Value {
  std::variant<std::int64_t, double, std::string, Blob> data;
  bool null = false;
};

// A null reads as zero or empty.
class Row {
 public:
  virtual ~Row() = default;
  virtual int size() const = 0;
  virtual std::string_view name(int column) const = 0;
  virtual bool is_null(int column) const = 0;
  virtual std::int64_t integer(int column) const = 0;
  virtual double real(int column) const = 0;
  virtual std::string text(int column) const = 0;
  virtual Blob blob(int column) const = 0;
};

template <class T>
Value to_value(const T& field) {
  if constexpr (kIsId<T>) {
    return {field.value};
  } else if constexpr (std::is_enum_v<T>) {
    return {std::string(name_of(field))};
  } else if constexpr (std::is_same_v<T, TimePoint>) {
    return {static_cast<std::int64_t>(field.time_since_epoch().count())};
  } else if constexpr (std::is_integral_v<T>) {
    return {static_cast<std::int64_t>(field)};
  } else if constexpr (std::is_floating_point_v<T> || std::is_same_v<T, Blob>) {
    return {field};
  } else if constexpr (OptionalField<T>) {
    return field ? to_value(*field) : Value{to_value(typename T::value_type{}).data, true};
  } else if constexpr (ListField<T>) {
    std::string words;
    for (const auto& item : field) {
      if (!words.empty()) words += ' ';
      words += std::get<std::string>(to_value(item).data);
    }
    return {std::move(words)};
  } else {
    return {std::string(field)};
  }
}

template <class T>
void read_column(const Row& row, int column, T& field) {
  if constexpr (kIsId<T>) {
    field.value = row.text(column);
  } else if constexpr (std::is_same_v<T, std::string>) {
    field = row.text(column);
  } else if constexpr (std::is_same_v<T, Blob>) {
    field = row.blob(column);
  } else if constexpr (std::is_enum_v<T>) {
    field = named<T>(row.text(column)).value_or(field);
  } else if constexpr (std::is_same_v<T, TimePoint>) {
    field = TimePoint(Duration(row.integer(column)));
  } else if constexpr (std::is_integral_v<T>) {
    field = static_cast<T>(row.integer(column));
  } else if constexpr (std::is_floating_point_v<T>) {
    field = row.real(column);
  } else if constexpr (OptionalField<T>) {
    if (!row.is_null(column)) read_column(row, column, field.emplace(typename T::value_type{}));
  } else {
    for (auto& word : split(row.text(column), " ")) {
      if constexpr (requires { field.back().id; }) {
        field.emplace_back().id = {std::move(word)};
      } else {
        field.push_back({std::move(word)});
      }
    }
  }
}

}  // namespace spoke::sql
