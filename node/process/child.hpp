#pragma once

#include <array>
#include <boost/asio/readable_pipe.hpp>
#include <boost/asio/writable_pipe.hpp>
#include <deque>
#include <mutex>

#include "node/process/process.hpp"

namespace spoke::node {

// Held to fork, and to write a program. A forked child has every file open that we have, and the
// system refuses to run a file while anyone has it open for writing.
std::mutex& fork_mutex();

// The part of a running program that every system shares: its three pipes, and the order in which
// its handlers are called. Pending waits keep it alive until the program has ended.
class Child : public std::enable_shared_from_this<Child> {
 public:
  using Pipe = boost::asio::readable_pipe::native_handle_type;

  // It takes over our ends of standard input, output and error.
  Child(net::EventLoop& loop, const std::array<Pipe, 3>& pipes, Process::Handlers handlers);
  virtual ~Child() = default;

  // Begins to call the handlers. Call it once.
  std::unique_ptr<Process> run();

 protected:
  // Once the program and all that it started are gone.
  void ended(const Exit& exit);

 private:
  class Owner;

  struct Output {
    boost::asio::readable_pipe pipe;
    std::array<char, 16384> bytes{};
  };

  virtual void await_end() = 0;
  virtual void stop() = 0;
  virtual void set_idle(bool idle) = 0;
  virtual Leftovers leftovers() const = 0;
  virtual bool has_writer(Pipe pipe) const = 0;

  void read(Output& output, const std::function<void(std::string_view)>& handler);
  void write(std::string bytes);
  void write_next();
  void on_written(boost::system::error_code error, std::size_t size);
  void close_input();
  void one_ended();

  Process::Handlers handlers_;
  boost::asio::writable_pipe input_;
  Output out_;
  Output err_;
  net::Timer linger_;
  std::deque<std::string> unwritten_;
  std::size_t unwritten_bytes_ = 0;
  std::size_t written_ = 0;  // Of the first.
  Exit exit_;
  int open_ = 3;  // The two outputs, and the program.
  bool input_ends_ = false;
  bool abandoned_ = false;
};

}  // namespace spoke::node
