#include "test/providers/provider_test_utils.h"

namespace onnxruntime {
namespace test {

TEST(QuantizeLinearOpTest, Plain) {
  OpTester test("QuantizeLinear");
}

}  // namespace test
}  // namespace onnxruntime
