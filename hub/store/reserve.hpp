#pragma once

#include <cstdint>

#include "shared/os/files.hpp"

namespace spoke::hub {

// SQLite needs room even to delete. So a file beside the database holds some, which is given up
// for one write at a time and taken back at once, before whatever filled the disk can have it.
class Reserve {
 public:
  explicit Reserve(const Path& directory);

  // Makes the file whole, unless that would leave the disk nearly full.
  void top_up();

  bool disk_is_low() const;  // A large slice might not fit.
  bool disk_is_full() const;

  // The room is free for as long as this lives, and a program that keeps writing can take it then.
  // So half is lent only for essential work.
  class Loan {
   public:
    explicit Loan(Reserve& reserve, bool is_essential = true);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

   private:
    Reserve& reserve_;
  };

 private:
  std::int64_t size() const;
  std::int64_t available() const;
  void fill() const;

  Path file_;
  std::int64_t wanted_;
};

}  // namespace spoke::hub
