#pragma once

#include "shared/crypto/key.hpp"
#include "shared/crypto/signature.hpp"
#include "shared/testing/api.hpp"

namespace spoke::testing {

// A browser's signing key. It takes the hub's word for what a page would have shown.
class TestDevice {
 public:
  const DeviceKey& key() const { return key_; }
  const std::string& id() const { return key_.id().value; }

  // Params that have a `signature`, even a null one, stay as they are.
  Json with_signature(const Api& api, const std::string& method, Json params) const;

 private:
  DeviceKey key_{new_private_key()};
};

// Opens a link from `spoke open` or `spoke invite --self`, as a browser does.
Api open_link(const std::string& hub_url, const std::string& link);

}  // namespace spoke::testing
