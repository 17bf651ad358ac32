#include <fmt/ranges.h>

#include "node/cli/commands.hpp"
#include "node/cli/keyboard.hpp"
#include "node/cli/output.hpp"
#include "node/cli/questions.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

struct AnswerArguments {
  std::optional<std::string> id;
  std::vector<std::string> words;
};

// The caller's own; or, given a question's or a run's id, those that it names.
Result<std::vector<Question>> pending_questions(NodeClient& node,
                                                const std::optional<std::string>& id) {
  SPOKE_TRY(status, node.call(api::kHubStatus));
  SPOKE_CHECK(check_capability(status, api::kQuestionsList.rules.since, "agents' questions"));
  ListQuestionsParams params{.status = QuestionStatus::pending};
  if (id && id->starts_with("run_")) params.run_id = RunId{*id};
  SPOKE_TRY(list, node.call_for_all(api::kQuestionsList, params, &QuestionList::questions));
  std::erase_if(list.questions, [&](const Question& each) {
    return id ? !params.run_id && each.id.value != *id : each.asker_id != status.caller.id;
  });
  if (id && list.questions.empty()) {
    return fail(Errc::not_found,
                params.run_id ? "that run waits for no answer"
                              : "no such question waits: it may be answered, expired or withdrawn",
                "`spoke answer` lists those that wait for you");
  }
  return std::move(list.questions);
}

Result<> say_answered(const Context& context, const OneQuestion& result) {
  const Question& question = result.question;
  return report(context, encode(result),
                printable_line(fmt::format("Answered {}: {}", question.agent,
                                           fmt::join(question.answers, ", "))));
}

Result<> prompt_until_answered(const Context& context, NodeClient& node, const Question& question) {
  while (true) {
    prompt_for(question);
    const auto sent = send_typed_answer(node, question);
    if (sent) return *sent ? say_answered(context, **sent) : Result<>();
    if (sent.error().code != Errc::invalid_request) return fail(sent.error());
    warn_of(sent.error());
  }
}

Result<> list_questions(const Context& context, const std::vector<Question>& questions) {
  if (context.json || questions.empty()) {
    return report(context, encode(QuestionList{questions}), "No question waits for you.");
  }
  for (const Question& question : questions) {
    write_out(paint(stdout, Colour::bold, printable_line(question.id.value)) + "\n");
    say(describe(question));
  }
  note("Answer with `spoke answer ID ANSWER`: an option's number or label, or your own words.");
  return {};
}

Result<> answer_question(const Context& context, const AnswerArguments& arguments) {
  std::vector<std::string> words;
  for (const std::string& word : arguments.words) {
    SPOKE_TRY(text, read_text(word));
    words.push_back(text);
  }
  SPOKE_TRY(node, NodeClient::open(context));
  SPOKE_TRY(questions, pending_questions(node, arguments.id));
  if (words.empty()) {
    const bool prompts = !context.json && is_terminal(stdout) && can_prompt();
    if (!prompts || questions.empty()) return list_questions(context, questions);
    for (const Question& each : questions) SPOKE_CHECK(prompt_until_answered(context, node, each));
    return {};
  }
  if (questions.size() > 1) {
    return fail(Errc::conflict, fmt::format("that run has {} questions", questions.size()),
                fmt::format("give the id of one, as `spoke answer {}` lists them",
                            questions.front().run_id.value));
  }
  const Question& question = questions.front();
  SPOKE_TRY(answers, answers_to(question, words));
  SPOKE_TRY(result, node.call_with_retries(api::kQuestionsAnswer, {question.id, answers}));
  return say_answered(context, result);
}

}  // namespace

void add_answer_command(Command& program, const Context& context) {
  const auto arguments = std::make_shared<AnswerArguments>();
  program.add("answer", "Answer an agent's question, or list those that wait for you")
      .group(kTalking)
      .option("ID", "", into(arguments->id), "The question, or a run that has only one")
      .option("ANSWER", "...", into(arguments->words),
              "An option's number or label, your own words, or - to read them from stdin")
      .examples(
          "With no ANSWER it prompts on a terminal, and otherwise lists the questions.\n"
          "Where a question takes several answers, each ANSWER is one.\n\nExamples:\n"
          "  spoke answer\n  spoke answer ID 2\n  spoke answer ID 1 3 'and the docs'")
      .action([&context, arguments] { return answer_question(context, *arguments); });
}

}  // namespace spoke::node
