#include "node/cli/questions.hpp"

#include <fmt/ranges.h>

#include "node/cli/keyboard.hpp"
#include "node/cli/output.hpp"
#include "shared/base/lists.hpp"
#include "shared/base/text.hpp"

namespace spoke::node {
namespace {

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// Where a label is itself a number, "2" could mean two options. Then only labels count.
bool has_numbered_options(const Question& question) {
  return !question.options.empty() &&
         std::ranges::none_of(question.options,
                              [](const QuestionOption& each) { return is_digits(each.label); });
}

Result<std::string> label_of_number(const Question& question, const std::string& number) {
  for (std::size_t i = 0; i < question.options.size(); ++i) {
    if (number == std::to_string(i + 1)) return question.options[i].label;
  }
  return fail(Errc::invalid_request,
              fmt::format("there is no option {}: the last is {}", number, question.options.size()),
              fmt::format("if that number is your answer, add a word or a full stop: {}.", number));
}

std::string label_or_text(const Question& question, std::string_view text) {
  if (std::ranges::count(question.options, text, &QuestionOption::label) == 0) {
    for (const QuestionOption& option : question.options) {
      if (lower_ascii(option.label) == lower_ascii(text)) return option.label;
    }
  }
  return std::string(text);
}

std::string how_to_choose(const Question& question) {
  if (question.options.empty()) return "Your answer";
  if (!has_numbered_options(question)) return "An option, or your own words";
  return question.multiple ? "Numbers such as 1,2, or your own words"
                           : "A number, or your own words";
}

}  // namespace

std::string describe(const Question& question) {
  std::string text = printable_line(fmt::format("{} asks {}:", question.agent, question.asker)) +
                     "\n" + quote_exactly(question.text);
  const bool numbered = has_numbered_options(question);
  for (std::size_t i = 0; i < question.options.size(); ++i) {
    const QuestionOption& option = question.options[i];
    text += fmt::format("\n  {} {}", numbered ? fmt::format("{}.", i + 1) : "-",
                        printable_line(option.label));
    if (!option.description.empty()) text += ": " + printable_line(option.description);
  }
  return question.multiple ? text + "\n  You can choose several." : text;
}

void prompt_for(const Question& question) {
  note(describe(question));
  show_prompt(how_to_choose(question) + " (Enter skips): ");
}

Result<std::vector<std::string>> answers_to(const Question& question,
                                            const std::vector<std::string>& words) {
  std::vector<std::string> answers;
  const auto add = [&](const std::string& answer) {
    if (!contains(answers, answer)) answers.push_back(answer);
  };
  const std::vector<std::string> sentence{fmt::format("{}", fmt::join(words, " "))};
  for (const std::string& each : question.multiple ? words : sentence) {
    const auto numbers = split(each, ", \t\r\n");
    if (numbers.empty() || !has_numbered_options(question) ||
        !std::ranges::all_of(numbers, is_digits)) {
      add(label_or_text(question, trim(each)));
      continue;
    }
    for (const std::string& number : numbers) {
      SPOKE_TRY(label, label_of_number(question, number));
      add(label);
    }
  }
  return answers;
}

Result<std::optional<OneQuestion>> send_typed_answer(NodeClient& node, const Question& question) {
  const auto line = read_typed_line();
  if (!line) note("");
  if (!line || trim(*line).empty()) return std::nullopt;
  SPOKE_TRY(answers, answers_to(question, {to_text(*line)}));
  SPOKE_TRY(answered, node.call_with_retries(api::kQuestionsAnswer, {question.id, answers}));
  return std::optional(answered);
}

}  // namespace spoke::node
