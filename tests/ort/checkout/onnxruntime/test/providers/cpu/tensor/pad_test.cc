#include "test/providers/provider_test_utils.h"

namespace onnxruntime {
namespace test {

TEST(PadOpTest, Plain) {
  OpTester test("Pad");
}

}  // namespace test
}  // namespace onnxruntime
