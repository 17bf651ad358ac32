#pragma once

#include <optional>
#include <string>
#include <vector>

namespace spoke::bench {

// How a number is shown: so many of `name` make one.
struct Unit {
  const char* name = "";
  double scale = 1;
};

inline constexpr Unit kPerSecond{"/s"};
inline constexpr Unit kSeconds{" s"};
inline constexpr Unit kMilliseconds{" ms", 1e3};
inline constexpr Unit kMicroseconds{" µs", 1e6};
inline constexpr Unit kBytes{" B"};
inline constexpr Unit kKibibytes{" KiB", 1.0 / 1024};
inline constexpr Unit kMegabytes{" MB", 1e-6};

struct Target {
  enum Kind { none, ratio_at_least, ratio_at_most, excess_at_most, at_least, at_most };
  Kind kind = none;
  double bound = 0;
};

// The median of some rounds, with the lowest and the highest.
struct Measured {
  Measured(double only = 0) : median(only), lowest(only), highest(only) {}  // NOLINT(*-explicit-*)
  Measured(const std::vector<double>& rounds);                              // NOLINT(*-explicit-*)

  double median;
  double lowest;
  double highest;
};

struct Figure {
  std::string key;  // For programs.
  std::string what;
  Unit unit;
  Measured value;
  Target target;
  std::string beside;  // What `other` is, if there is one.
  Measured other;
};

using Figures = std::vector<Figure>;

std::string as_markdown(const Figures& figures);
std::string as_json(const Figures& figures);

// A bar for each figure that has a ratio as its target.
std::string as_svg(const Figures& figures);

}  // namespace spoke::bench
