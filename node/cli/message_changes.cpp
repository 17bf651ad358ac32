#include "node/cli/commands.hpp"
#include "node/cli/simple_commands.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  MessageId id;
  std::string text;
  bool undo = false;
};

Result<> edit(const Context& context, const Arguments& arguments) {
  SPOKE_TRY(text, read_text(arguments.text));
  return call_and_say(context, api::kMessagesEdit, {{arguments.id}, text});
}

Result<> remove(const Context& context, const Arguments& arguments) {
  return call_and_say(context, api::kMessagesDelete, {arguments.id});
}

Result<> pin(const Context& context, const Arguments& arguments) {
  return call_and_say(context, api::kMessagesPin, {{arguments.id}, arguments.undo});
}

Result<> react(const Context& context, const Arguments& arguments) {
  return call_and_say(context, api::kMessagesReact,
                      {{arguments.id}, arguments.text, arguments.undo});
}

Result<> forward(const Context& context, const Arguments& arguments) {
  return call_and_say(context, api::kMessagesForward, {arguments.id, arguments.text});
}

}  // namespace

void add_message_change_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  Command message = program.add("message", "Edit, delete, pin, react to or forward a message");
  message.group(kTalking);
  const auto about_one = [&](const char* name, const char* help) {
    return message.add(name, help)
        .required("ID", arguments->id.value, "From `spoke history --ids`");
  };
  about_one("edit", "Replace the text of your message; it wakes nobody")
      .required("TEXT", arguments->text, "The text, or - to read it from stdin")
      .action(bound(edit));
  about_one("delete", "Delete a message and its files").action(bound(remove));
  about_one("pin", "Pin a message in its channel")
      .flag("--undo", arguments->undo, "Take the pin away")
      .action(bound(pin));
  about_one("react", "React to a message")
      .required("EMOJI", arguments->text, "An emoji or one word")
      .flag("--undo", arguments->undo, "Take it back")
      .action(bound(react));
  about_one("forward", "Post a copy in another channel; it wakes nobody")
      .required("CHANNEL", arguments->text, "A channel such as general, or @name for a DM")
      .action(bound(forward));
}

}  // namespace spoke::node
