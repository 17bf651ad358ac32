#include "node/process/child.hpp"

#include <boost/asio/io_context.hpp>

#include "shared/api/limits.hpp"

namespace spoke::node {
namespace {

namespace asio = boost::asio;
using ErrorCode = boost::system::error_code;

// How long the pipes may stay open after the program, held by something that escaped.
constexpr Duration kPipeLinger = std::chrono::seconds(1);

constexpr std::size_t kMaxUnwrittenBytes = 32 * kMiB;

}  // namespace

class Child::Owner final : public Process {
 public:
  explicit Owner(std::shared_ptr<Child> child) : child_(std::move(child)) {}

  ~Owner() override {
    child_->abandoned_ = true;
    child_->stop();
  }

  void write(std::string bytes) override { child_->write(std::move(bytes)); }
  void close_input() override { child_->close_input(); }
  void stop() override { child_->stop(); }
  void set_idle(bool idle) override { child_->set_idle(idle); }
  Leftovers leftovers() const override { return child_->leftovers(); }

 private:
  std::shared_ptr<Child> child_;
};

Child::Child(net::EventLoop& loop, const std::array<Pipe, 3>& pipes, Process::Handlers handlers)
    : handlers_(std::move(handlers)),
      input_(loop.context(), pipes[0]),
      out_{asio::readable_pipe(loop.context(), pipes[1])},
      err_{asio::readable_pipe(loop.context(), pipes[2])},
      linger_(loop) {}

std::unique_ptr<Process> Child::run() {
  read(out_, handlers_.on_stdout);
  read(err_, handlers_.on_stderr);
  await_end();
  return std::make_unique<Owner>(shared_from_this());
}

// A pipe with no writer left ends by itself, and may hold output that a busy loop has yet to read.
void Child::ended(const Exit& exit) {
  exit_ = exit;
  linger_.after(kPipeLinger, [this] {
    for (asio::readable_pipe* const pipe : {&out_.pipe, &err_.pipe}) {
      if (has_writer(pipe->native_handle())) pipe->close();
    }
  });
  one_ended();
}

void Child::read(Output& output, const std::function<void(std::string_view)>& handler) {
  output.pipe.async_read_some(
      asio::buffer(output.bytes),
      [self = shared_from_this(), &output, &handler](ErrorCode error, std::size_t size) {
        if (error) return self->one_ended();
        if (handler && !self->abandoned_) handler({output.bytes.data(), size});
        self->read(output, handler);
      });
}

void Child::write(std::string bytes) {
  if (input_ends_ || !input_.is_open() || bytes.empty()) return;
  if (unwritten_bytes_ >= kMaxUnwrittenBytes) return close_input();
  unwritten_bytes_ += bytes.size();
  unwritten_.push_back(std::move(bytes));
  if (unwritten_.size() == 1) write_next();
}

void Child::write_next() {
  input_.async_write_some(asio::buffer(unwritten_.front()) + written_,
                          [self = shared_from_this()](ErrorCode error, std::size_t size) {
                            self->on_written(error, size);
                          });
}

void Child::on_written(ErrorCode error, std::size_t size) {
  if (error) return input_.close();
  written_ += size;
  unwritten_bytes_ -= size;
  if (written_ == unwritten_.front().size()) {
    unwritten_.pop_front();
    written_ = 0;
  }
  if (!unwritten_.empty()) return write_next();
  if (input_ends_) input_.close();
}

void Child::close_input() {
  input_ends_ = true;
  if (unwritten_.empty()) input_.close();
}

void Child::one_ended() {
  if (--open_ > 0) return;
  input_.close();
  if (!abandoned_ && handlers_.on_exit) handlers_.on_exit(exit_);
}

}  // namespace spoke::node
