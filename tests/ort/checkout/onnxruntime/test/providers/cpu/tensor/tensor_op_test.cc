#include "test/providers/provider_test_utils.h"

namespace onnxruntime {
namespace test {

TEST(TensorOpTest, Plain) {
  OpTester test("Reshape");
}

}  // namespace test
}  // namespace onnxruntime
