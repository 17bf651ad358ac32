#include "node/providers/provider.hpp"

#include <fmt/format.h>

#include <array>

#include "node/providers/command.hpp"

namespace spoke::node {

Result<const Provider*> find_provider(std::string_view name) {
  static const std::array kProviders{&kCommandProvider};
  std::vector<std::string_view> names;
  for (const Provider* provider : kProviders) {
    if (provider->name == name) return provider;
    names.push_back(provider->name);
  }
  return fail(Errc::invalid_request, fmt::format("there is no provider `{}`", name),
              fmt::format("the providers are: {}", fmt::join(names, ", ")));
}

}  // namespace spoke::node
