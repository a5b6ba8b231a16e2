#include "test/providers/provider_test_utils.h"

namespace onnxruntime {
namespace test {

TEST_F(ActivationOpTest, Elu) {
  OpTester test("Elu");
}

}  // namespace test
}  // namespace onnxruntime
