#include "scripts/checks/bench/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "scripts/checks/bench/measure.hpp"
#include "shared/base/json.hpp"

namespace spoke::bench {
namespace {

bool is_ratio(const Figure& figure) {
  return figure.target.kind == Target::ratio_at_least ||
         figure.target.kind == Target::ratio_at_most;
}

// What the target bounds.
double score_of(const Figure& figure) {
  const double value = figure.value.median;
  if (is_ratio(figure)) return value / figure.other.median;
  return figure.target.kind == Target::excess_at_most ? value - figure.other.median : value;
}

bool is_floor(const Target& target) {
  return target.kind == Target::ratio_at_least || target.kind == Target::at_least;
}

bool is_met(const Figure& figure) {
  const double score = score_of(figure);
  return is_floor(figure.target) ? score >= figure.target.bound : score <= figure.target.bound;
}

std::string shown(double value, const Unit& unit) {
  const double scaled = value * unit.scale;
  if (scaled >= 10'000) return fmt::format("{:.0f},000{}", scaled / 1000, unit.name);
  return fmt::format("{:.{}f}{}", scaled, scaled < 100 ? 1 : 0, unit.name);
}

std::string with_spread(const Measured& measured, const Unit& unit) {
  const Unit bare{"", unit.scale};
  if (measured.lowest == measured.highest) return shown(measured.median, unit);
  return fmt::format("{} ({} to {})", shown(measured.median, unit), shown(measured.lowest, bare),
                     shown(measured.highest, bare));
}

std::string verdict_on(const Figure& figure) {
  const Target& target = figure.target;
  if (target.kind == Target::none) return " | ";
  const bool is_excess = target.kind == Target::excess_at_most;
  std::string bound = (is_excess ? "+" : "") + shown(target.bound, figure.unit);
  const char* const sign = score_of(figure) < 0 ? "" : "+";
  std::string score = is_excess ? sign + shown(score_of(figure), figure.unit) + ", " : "";
  if (is_ratio(figure)) {
    bound = fmt::format("{:g}×", target.bound);
    score = fmt::format("{:.2f}×, ", score_of(figure));
  }
  return fmt::format("{} {} | {}{}", is_floor(target) ? "≥" : "≤", bound, score,
                     is_met(figure) ? "met" : "**missed**");
}

}  // namespace

Measured::Measured(const std::vector<double>& rounds)
    : median(bench::median(rounds)),
      lowest(std::ranges::min(rounds)),
      highest(std::ranges::max(rounds)) {}

std::string as_markdown(const Figures& figures) {
  std::string table = "| Measure | Spoke | Beside | Target | Result |\n|---|--:|---|---|---|\n";
  for (const Figure& figure : figures) {
    const std::string beside =
        figure.beside.empty()
            ? ""
            : fmt::format("{}: {}", figure.beside, with_spread(figure.other, figure.unit));
    table += fmt::format("| {} | {} | {} | {} |\n", figure.what,
                         with_spread(figure.value, figure.unit), beside, verdict_on(figure));
  }
  return table;
}

std::string as_json(const Figures& figures) {
  Json all{{"ratios", Json::object()}};
  for (const Figure& figure : figures) {
    Json& each = all["figures"][figure.key];
    each["value"] = figure.value.median;
    each["spread"] = {figure.value.lowest, figure.value.highest};
    if (!figure.beside.empty()) each["beside"] = figure.other.median;
    if (figure.target.kind != Target::none) each["met"] = is_met(figure);
    if (is_ratio(figure)) all["ratios"][figure.key] = score_of(figure);
  }
  return dump_json(all) + "\n";
}

std::string as_svg(const Figures& figures) {
  constexpr double kLeft = 400;
  constexpr double kOne = 110;  // The length of a bar for a ratio of 1.
  constexpr double kLongest = 3;
  std::string bars;
  int top = 40;
  for (const Figure& figure : figures) {
    if (!is_ratio(figure)) continue;
    const double length = std::min(score_of(figure), kLongest) * kOne;
    const double target = figure.target.bound * kOne;
    bars += fmt::format(
        R"svg(<g transform="translate({} {})"><text x="-8" y="14" text-anchor="end">{} {}</text>)svg"
        R"(<rect width="{:.0f}" height="20" fill="{}"/><path d="M{:.0f} -3v26" stroke="#000"/>)"
        R"(<text x="{:.0f}" y="14">{:.2f}× {}</text></g>)"
        "\n",
        kLeft, top, figure.what, is_floor(figure.target) ? "↑" : "↓", length,
        is_met(figure) ? "#5b9bd5" : "#e8a33d", target, std::max(length, target) + 8,
        score_of(figure), figure.beside);
    top += 32;
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{}" font-size="12" )"
      R"(font-family="sans-serif"><rect width="100%" height="100%" fill="#fff"/>)"
      R"(<text x="450" y="20" text-anchor="middle">The line is the target, and the arrow the )"
      "better way. Blue meets it, and orange misses it.</text>\n{}</svg>\n",
      top, bars);
}

}  // namespace spoke::bench
