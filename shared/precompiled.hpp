#pragma once

// Nearly every source file includes these, and parsing them would be a third of the build.
// Each file still includes what it uses.

#include <fmt/format.h>

#include <algorithm>
#include <boost/describe.hpp>
#include <boost/mp11.hpp>
#include <chrono>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>
#include <optional>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <tl/expected.hpp>
#include <variant>
#include <vector>

#include "shared/api/catalogue.hpp"
#include "shared/base/codec.hpp"
#include "shared/base/text.hpp"
#include "shared/os/files.hpp"
