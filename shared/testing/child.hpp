#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/os/system.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::testing {

using Words = std::vector<std::string>;

struct Finished {
  int code = 0;  // 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
};

// A program under test. It shares no code with the node's own process layer, and ends no process
// but this one, so that tests can see what a program leaves behind.
class Child {
 public:
  // It inherits no variable. PATH has the built programs and the system's, unless given.
  explicit Child(const Words& command, const Environment& environment = {},
                 const std::string& input = "");
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  int pid() const { return pid_; }
  std::string out() const { return files_.read("out"); }
  std::string err() const { return files_.read("err"); }

  bool running();
  void signal(int number);
  Finished wait();

  // Waits until stdout or stderr holds the text.
  void await_output(const std::string& text);

 private:
  Scratch files_;
  int pid_ = 0;
  std::optional<int> code_;
};

Finished run(const Words& command, const Environment& environment = {},
             const std::string& input = "");

// The path of a program in the build's bin directory.
std::string built(const std::string& program);

// The PATH of a child that is given none.
std::string usual_path();

// False for a zombie too.
bool is_alive(int pid);

}  // namespace spoke::testing
