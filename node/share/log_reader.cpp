#include "node/share/log_reader.hpp"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "shared/base/json.hpp"

namespace spoke::node {
namespace {

// A line is known by how it starts, because a visitor's request can be quoted further on.
struct Symptom {
  std::string_view start;
  std::string_view detail;
  Trouble trouble;
};

// The first match counts.
constexpr auto kSymptoms = std::to_array<Symptom>({
    {"Error unmarshaling QuickTunnel", "status_code=\"429", Trouble::rate_limited},
    {" error=", "status_code=\"429", Trouble::rate_limited},  // After a body of several lines.
    {"quick tunnel provisioning failed", "status 429", Trouble::rate_limited},
    {"quick tunnel provisioning failed", "with status", Trouble::service_error},
    {"quick tunnel provisioning failed", "", Trouble::service_declined},
    {"failed to unmarshal quick Tunnel", "", Trouble::service_error},
    {"failed to parse quick Tunnel ID", "", Trouble::service_declined},
    {"failed to request quick Tunnel", "", Trouble::service_unreachable},
    {"Error opening metrics server listener", "", Trouble::metrics_port_taken},
    {"Error loading cert pool", "", Trouble::bad_certificates},
    {"unable to create TLS config", "", Trouble::bad_certificates},
    {"error parsing YAML in config file", "", Trouble::bad_config},
    {"open ", ".yml: ", Trouble::bad_config},
    {"Incorrect Usage", "", Trouble::unknown_flag},
    {"Provided Tunnel token is not valid", "", Trouble::token_malformed},
    {"\"cloudflared tunnel run\" requires", "", Trouble::token_malformed},
    {"Register tunnel error from server side", "Unauthorized", Trouble::token_refused},
    {"Serve tunnel error", "control stream encountered", Trouble::registration_dropped},
    {"Unable to establish connection with Cloudflare edge", "", Trouble::edge_unreachable},
    {"Failed to dial a quic connection", "", Trouble::edge_unreachable},
});

struct Entry {
  bool informs = false;  // Its level is INF.
  std::string text;      // As the text format has it after the level.
};

std::string text_field(const Json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

Entry from_json(const Json& object) {
  Entry entry{text_field(object, "level") == "info", text_field(object, "message")};
  for (const char* name : {"error", "status_code"}) {
    const std::string value = text_field(object, name);
    if (!value.empty()) entry.text += fmt::format(" {}=\"{}\"", name, value);
  }
  return entry;
}

// In both formats the last, fatal line has neither time nor level.
Entry parse_entry(std::string_view line) {
  if (line.starts_with('{')) {
    if (const auto object = parse_json(line)) return from_json(*object);
  }
  if (line.find_first_of("0123456789") == 0) {
    const std::string_view rest = line.substr(line.find(' ') + 1);
    for (const std::string_view level : {"INF ", "WRN ", "ERR "}) {
      if (!rest.starts_with(level)) continue;
      return {level == "INF ", std::string(rest.substr(level.size()))};
    }
  }
  return {false, std::string(line)};
}

std::optional<std::string_view> between(std::string_view text, std::string_view start,
                                        std::string_view end) {
  if (!text.starts_with(start)) return std::nullopt;
  text.remove_prefix(start.size());
  if (!text.ends_with(end)) return std::nullopt;
  text.remove_suffix(end.size());
  return text;
}

}  // namespace

std::optional<std::string> quick_tunnel_url(std::string_view host) {
  const std::string_view words = between(host, "", ".trycloudflare.com").value_or("");
  if (words.empty() || words == "api" ||
      words.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string_view::npos) {
    return std::nullopt;
  }
  return fmt::format("https://{}", host);
}

void LogReader::feed(std::string_view bytes) {
  lines_.feed(bytes, [this](std::string_view line, bool whole) {
    if (whole) read_line(line);
  });
}

void LogReader::read_line(std::string_view line) {
  const Entry entry = parse_entry(line);
  if (entry.informs) return read_information(entry.text);
  for (const auto& [start, detail, trouble] : kSymptoms) {
    if (entry.text.starts_with(start) && entry.text.find(detail) != std::string::npos) {
      return note(trouble);
    }
  }
}

void LogReader::read_information(std::string_view message) {
  const std::string_view row = trim(between(message, "|", "|").value_or(""));
  const bool announces = row.starts_with("Your quick Tunnel has been created");
  if (std::exchange(url_is_next_, announces) && !summary_.url) {
    summary_.url = quick_tunnel_url(between(row, "https://", "").value_or(""));
  }
  if (const auto address = between(message, "Starting metrics server on ", "/metrics")) {
    const auto endpoint = net::parse_endpoint(*address);
    if (endpoint && net::is_loopback(endpoint->host) && !summary_.metrics) {
      summary_.metrics = *endpoint;
    }
  }
  if (message.starts_with("Registered tunnel connection")) {
    summary_.registered = true;
    summary_.trouble.reset();
  }
}

void LogReader::note(Trouble trouble) {
  // A 429 is followed by a vaguer line about the same answer.
  if (summary_.trouble == Trouble::rate_limited) return;
  // Only a named tunnel has a token, and only a quick one announces a URL.
  if (trouble == Trouble::token_refused && summary_.url) trouble = Trouble::tunnel_forgotten;
  summary_.trouble = trouble;
}

}  // namespace spoke::node
