#include "node/setup/setup.hpp"

#include <algorithm>
#include <utility>

#include "node/providers/common/json_view.hpp"
#include "shared/base/text.hpp"
#include "shared/os/untrusted_paths.hpp"

namespace spoke::node {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kMaxFileBytes = 64 * kMiB;
constexpr int kMaxLinks = 40;

Path record_file(const Home& home) {
  return home.root() / "setup.json";
}

// Without the record, removal only leaves a little more behind.
Made load_made(const Home& home) {
  const Json record = parse_json(read_file(record_file(home)).value_or("")).value_or(Json());
  Made made;
  for (const JsonView entry : JsonView(record).items()) made.insert(entry.text());
  return made;
}

Result<> save_made(const Home& home, const Made& made) {
  SPOKE_CHECK(make_private_directory(home.root()));
  return write_file(record_file(home), dump_json(made, 2) + "\n");
}

// Renaming onto a link would replace the link, and not the dotfile that it points to.
Path link_target(Path file) {
  std::error_code error;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(file, error); ++links) {
    file = file.parent_path() / fs::read_symlink(file, error);
  }
  return is_link(file) ? resolve_links(file).value_or(file) : file;  // As it is on Windows.
}

void make_directories(const Path& directory, Made& made) {
  std::error_code error;  // Writing the file reports it.
  if (!directory.has_relative_path() || fs::exists(directory, error)) return;
  make_directories(directory.parent_path(), made);
  if (fs::create_directory(directory, error)) made.insert(directory.string());
}

// In reverse order a directory comes after its contents. One that is not empty stays.
void remove_empty_directories(Made& made) {
  for (const std::string& entry : std::vector(made.rbegin(), made.rend())) {
    std::error_code error;
    if (fs::is_directory(entry, error) && fs::remove(entry, error)) made.erase(entry);
  }
}

Result<> check_writable(const Path& file) {
  std::error_code error;
  const auto status = fs::status(file, error);
  if (!fs::exists(status) || (status.permissions() & fs::perms::owner_write) != fs::perms::none) {
    return {};
  }
  return fail(Errc::forbidden, "it is read-only",
              "make it writable, or make this change wherever the file is generated");
}

Result<> store(const Path& file, const std::string& before, const std::string& after, Made& made) {
  // A running CLI writes its own settings too.
  if (read_client_file(file).value_or("") != before) {
    return fail(Errc::conflict, "another program changed it just now", "run this again");
  }
  const Path target = link_target(file);
  std::error_code error;
  if (after.empty() && made.erase(target.string()) > 0 && fs::remove(target, error)) return {};
  if (!fs::exists(target, error)) made.insert(target.string());
  make_directories(target.parent_path(), made);
  return write_file(target, after);
}

Result<SetupAction> edit(const Piece& piece, SetupOptions options, Made& made) {
  SPOKE_TRY(before, read_client_file(piece.file));
  SPOKE_TRY(after, (options.remove ? without_piece : with_piece)(piece, before, made));
  if (after == before) return SetupAction::unchanged;
  SPOKE_CHECK(check_writable(piece.file));
  if (!options.dry_run) SPOKE_CHECK(store(piece.file, before, after, made));
  return options.remove ? SetupAction::removed : SetupAction::written;
}

SetupChange change_file(const Piece& piece, SetupOptions options, Made& made) {
  SetupChange change{.what = piece.what, .file = piece.file.string(), .value = piece.value};
  if (piece.kind == Piece::Kind::server) change.value.update(piece.defaults);
  Made draft = made;
  const auto action = edit(piece, options, draft);
  change.action = action.value_or(SetupAction::skipped);
  if (action) {
    made = std::move(draft);
  } else {
    change.error = action.error();
    if (!change.error->hint) change.error->hint = "correct the file, then run `spoke setup` again";
  }
  return change;
}

std::vector<SetupChange> add_to(const Client& client, SetupOptions options, Made& made) {
  std::vector<SetupChange> changes;
  for (const Piece& piece : client.pieces) {
    changes.push_back(change_file(piece, options, made));
    // Without our server entry, the permission and the rules would refer to no server, or
    // another's.
    if (changes.front().error) break;
    // Nor is a file that is not ours to be listed as a plugin.
    if (piece.kind == Piece::Kind::whole_file && changes.back().error) break;
  }
  return changes;
}

// In reverse, so that each edit is undone on the text that it produced.
std::vector<SetupChange> remove_from(const Client& client, SetupOptions options, Made& made) {
  std::vector<SetupChange> changes;
  for (Piece piece : std::vector(client.pieces.rbegin(), client.pieces.rend())) {
    std::vector<Path> files = piece.other_files;
    files.push_back(piece.file);
    for (const Path& file : files) {
      piece.file = file;
      SetupChange change = change_file(piece, options, made);
      if (change.action != SetupAction::unchanged) changes.push_back(std::move(change));
    }
  }
  return changes;
}

}  // namespace

Result<std::vector<ClientSetup>> set_up(const Home& home, const Environment& environment,
                                        SetupOptions options) {
  SPOKE_TRY(clients, find_clients(server_command(home, environment), environment));
  const Made recorded = load_made(home);
  Made made = recorded;
  // Fails on an unwritable home now, before any file has been changed.
  if (!options.dry_run && !options.remove) SPOKE_CHECK(save_made(home, made));
  std::vector<ClientSetup> results;
  for (const Client& client : clients) {
    ClientSetup result{client.name, std::string(client.cli->title), client.installed};
    if (options.remove) {
      result.changes = remove_from(client, options, made);
    } else if (client.installed) {
      result.changes = add_to(client, options, made);
      if (std::ranges::none_of(result.changes, [](const auto& c) { return c.error.has_value(); })) {
        result.note = client.note;
      }
    }
    results.push_back(std::move(result));
  }
  if (options.dry_run) return results;
  if (options.remove) remove_empty_directories(made);
  if (made != recorded) SPOKE_CHECK(save_made(home, made));
  return results;
}

SetupChange plan_piece(const Piece& piece) {
  Made made;
  return change_file(piece, {.dry_run = true}, made);
}

bool is_in_file(const Piece& piece) {
  Made made;
  return change_file(piece, {.remove = true, .dry_run = true}, made).action !=
         SetupAction::unchanged;
}

Result<std::string> read_client_file(const Path& file) {
  std::error_code error;
  const auto status = fs::status(file, error);
  if (status.type() == fs::file_type::not_found) return "";
  if (error) return fail(Errc::unavailable, "it cannot be read: " + error.message());
  if (!fs::is_regular_file(status)) return fail(Errc::invalid_request, "it is not a plain file");
  if (std::cmp_greater(fs::file_size(file, error), kMaxFileBytes)) {
    return fail(Errc::too_large, "it is over the limit of " + format_bytes(kMaxFileBytes));
  }
  return read_file(file);
}

}  // namespace spoke::node
