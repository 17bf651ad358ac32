#pragma once

#include "hub/dispatch/lookup.hpp"
#include "shared/api/catalogue.hpp"
#include "shared/base/shape_of.hpp"

namespace spoke::hub {

// A method of the catalogue, with its handler.
struct Method {
  // Says which requests can take more than one step. Their connection's later requests wait for
  // them.
  Method with_steps_if(bool (*condition)(const Json& params)) && {
    takes_steps = condition;
    return std::move(*this);
  }

  std::string_view name;
  api::Rules rules;
  std::string_view help;
  bool writes = false;
  bool idempotent = false;  // Its params have an `idempotencyKey`.
  ShapeOf params = nullptr;
  ShapeOf result = nullptr;
  std::function<Result<Step>(const Json&)> prepare;  // Does all that needs no database.
  bool (*takes_steps)(const Json& params) = nullptr;
};

using Methods = std::vector<Method>;

template <bool kWrites>
using CallFor = std::conditional_t<kWrites, Call, ReadCall>;

// `prepare` turns the params into what the handler takes. It is for checking, parsing and hashing,
// which then do not hold up the writer.
template <class Params, class Value, bool kWrites, class Prepared>
Method method(api::Method<Params, Value, kWrites> declared, Result<Prepared> (*prepare)(Params),
              Result<Value> (*handler)(CallFor<kWrites>&, const Prepared&)) {
  return {
      .name = declared.name,
      .rules = declared.rules,
      .help = declared.help,
      .writes = kWrites,
      .idempotent = requires(Params params) { params.idempotency_key; },
      .params = shape_of<Params>,
      .result = shape_of<Value>,
      .prepare = [=](const Json& json) -> Result<Step> {
        SPOKE_TRY(params, decode<Params>(json));
        if constexpr (requires { params.signature; }) {
          SPOKE_CHECK(check_size("signature", params.signature.value_or(""), kLongestSignature));
        }
        SPOKE_TRY(prepared, prepare(std::move(params)));
        return step([handler, prepared = std::move(prepared)](CallFor<kWrites> & call) {
          return handler(call, prepared);
        });
      }};
}

template <class Params, class Value, bool kWrites>
Method method(api::Method<Params, Value, kWrites> declared,
              Result<Value> (*handler)(CallFor<kWrites>&, const Params&)) {
  return method(
      declared, +[](Params params) { return Result<Params>(std::move(params)); }, handler);
}

}  // namespace spoke::hub
