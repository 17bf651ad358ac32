#include "node/providers/provider.hpp"

#include "shared/testing/expect.hpp"
#include "shared/testing/scratch.hpp"

namespace spoke::node {
namespace {

using namespace ::testing;
using namespace spoke::testing;

TEST(Providers, RefuseAProcessIdAsASessionAndSayWhatToUse) {
  for (const char* name : {"claude", "codex", "opencode", "cursor"}) {
    const auto checked = must(find_provider(name))->check_session_id("48211");
    EXPECT_THAT(checked, FailsSaying(Errc::invalid_request, "process id")) << name;
    EXPECT_THAT(checked, FailsSaying(Errc::invalid_request, "use ")) << name;
  }
}

TEST(Providers, KnowNothingOfASessionWithoutTheirFiles) {
  for (const Provider* provider : all_providers()) {
    const auto state = provider->inspect_session("aaaaaaaa-1111-4111-8111-000000000001", {});
    EXPECT_EQ(state.exists, Known::unknown) << provider->name;
  }
}

TEST(Providers, DiagnoseAMissingProgramWithTheFix) {
  const Scratch empty;
  for (const char* name : {"claude", "codex", "opencode", "cursor"}) {
    EXPECT_THAT(
        must(find_provider(name))->diagnose({{"PATH", empty.path()}}),
        ElementsAre(FieldsAre(Finding::Topic::program, Known::no, _, HasSubstr("install"))));
  }
}

}  // namespace
}  // namespace spoke::node
