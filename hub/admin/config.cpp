#include "hub/admin/config.hpp"

#include "hub/admin/addresses.hpp"
#include "hub/changes/webhooks.hpp"
#include "shared/net/ntfy.hpp"

namespace spoke::hub {

void declare_settings(Settings& settings, Config& config) {
  Limits& limits = config.limits;
  settings.add("data", "DIR", config.data, "Where the hub keeps everything");
  settings.add("database", "URL", config.database.url,
               "A PostgreSQL database, in place of the directory");
  settings.add("database-timeout", config.database.timeout,
               "How long PostgreSQL waits for a statement, or for a stalled hub");
  settings.add("poll-interval", config.poll_interval,
               "How often it looks for other hubs' events without being told of them");
  settings.add("listen", "ADDR", config.listen, "The TLS listener");
  settings.add("http-listen", "ADDR", config.http_listen,
               "The plain listener, for this machine's browser, proxy or tunnel");
  settings.add("public-url", "URL", config.public_url, "The address that invites carry");
  settings.add("beacon", "URL", config.beacon,
               "An ntfy server at which nodes can look up the hub's addresses, or none");
  settings.add("ntfy", "URL", config.ntfy,
               "The ntfy server for members' phones, or none; unset, the beacon's or ntfy.sh");
  settings.add("webhook-networks", "CIDR,...", limits.webhook_networks,
               "Private networks that outgoing webhooks may reach, such as 10.0.0.0/8");
  settings.add("tls-cert", "FILE", config.tls_cert, "A PEM certificate, in place of the hub's own");
  settings.add("tls-key", "FILE", config.tls_key, "Its PEM key");
  settings.add("programs", "DIR", config.programs,
               "Where the builds of spoke that it hands out are, if not beside spoke-hub");
  settings.add("rate-limit", limits.rate.per_second, 0,
               "Writes a second for each credential; 0 is no limit");
  settings.add("rate-burst", limits.rate.burst, 0, "Writes at once; 0 is ten seconds' worth");
  settings.add("max-text-bytes", limits.input.text_bytes, 1, "The longest message");
  settings.add("max-answer-bytes", limits.input.answer_bytes, 1, "The longest answer of a run");
  settings.add("max-artifact-bytes", limits.input.artifact_bytes, 1, "The largest attached file");
  settings.add("max-request-bytes", limits.input.request_bytes, kLeastRequestBytes,
               "The largest request or frame");
  settings.add("max-json-depth", limits.input.json_depth, kLeastJsonDepth,
               "The deepest nesting in a request");
  settings.add("max-json-values", limits.input.json_values, kLeastRequestBytes / 8,
               "The most values in a request, or in a batch of frames");
  settings.add("max-connections", limits.connections, 1,
               "WebSockets, streams and unanswered requests at once for each credential");
  settings.add("max-waits", limits.waits, 1, "Long polls at once for each credential");
  settings.add("max-idle-connections", config.idle.connections, 1,
               "How many HTTP connections may keep the hub waiting before the stillest is closed");
  settings.add("max-buffered-bytes", config.idle.bytes, 1,
               "How much of their unfinished requests and unread answers it holds");
  settings.add("head-timeout", config.idle.head_timeout,
               "How long a new connection has to send its first request's headers");
  settings.add("body-timeout", config.idle.body_timeout,
               "How long a request's body, or an answer, may take to travel");
  settings.add("idle-timeout", config.idle.idle_timeout,
               "How long an HTTP connection stays open between requests");
  settings.add("chain-depth", limits.chain.depth, 1, "How deep a chain of agents' requests may go");
  settings.add("chain-runs", limits.chain.runs, 1, "How many runs one chain may have");
  settings.add("agent-runs-per-hour", limits.chain.unprompted_per_hour, 0,
               "How many runs an agent may start from outside any run");
  settings.add("max-queued-runs", limits.queued_runs, 1,
               "How many unfinished runs one agent may have for one person");
  settings.add("max-queued-tasks", limits.queued_tasks, 1,
               "How many tasks may wait in a workspace");
  settings.add("invite-lifetime", limits.invite_lifetime, "How long an invite lasts by default");
  settings.add("queue-timeout", limits.queue_timeout, "How long a run may wait to start");
  settings.add("approval-timeout", limits.approval_timeout, "How long an owner has to approve");
  settings.add("node-lost-timeout", limits.node_lost_timeout,
               "How long a started run may be without its node");
  settings.add("event-retention", limits.event_retention, "How long events are kept");
  settings.add("key-retention", limits.key_retention, "How long idempotency keys are kept");
  settings.add("upload-lifetime", limits.upload_lifetime,
               "How long an upload is kept if no message takes it");
  settings.add("long-run", limits.long_run, "How long a run takes before its end is notified");
  settings.add("stream-keepalive", limits.stream_keepalive,
               "How often an SSE stream gets a comment");
  settings.add("heartbeat", limits.heartbeat, "Three of these without a word end a connection");
  settings.add("log-format", "FORMAT", config.log_format, "text or json");
  settings.add("drain-period", config.drain_period,
               "How long it still serves calls after SIGTERM, while /readyz fails");
}

Result<> load_config(Settings& settings, const Config& config) {
  SPOKE_CHECK(settings.load());
  const auto check = [&](const std::string& name, const auto& parsed) {
    return parsed ? Result<>() : settings.blame(name, parsed.error());
  };
  if (config.log_format != "text" && config.log_format != "json") {
    return settings.blame("log-format", wrong_usage("log-format must be text or json").value());
  }
  if (!config.database.url.empty()) {
    SPOKE_CHECK(check("database", sql::without_password(config.database.url)));
  }
  if (std::error_code error;
      !config.programs.empty() && !std::filesystem::is_directory(config.programs, error)) {
    return settings.blame("programs", wrong_usage("programs must be a directory").value());
  }
  SPOKE_CHECK(check("public-url", clean_public_url(config.public_url)));
  SPOKE_CHECK(check("beacon", net::parse_ntfy_server(config.beacon)));
  SPOKE_CHECK(check("ntfy", net::parse_ntfy_server(config.ntfy)));
  SPOKE_CHECK(check("webhook-networks", check_networks(config.limits.webhook_networks)));
  SPOKE_CHECK(check("listen", net::parse_endpoint(config.listen)));
  return check("http-listen", net::parse_endpoint(config.http_listen));
}

}  // namespace spoke::hub
