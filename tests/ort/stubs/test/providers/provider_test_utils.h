// A stand-in for gtest and OpTester. Each test prints what it was given as one line of JSON, so
// that Python can run the same node on a real runtime.
#pragma once

#include <cstdint>
#include <iostream>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#define TEST(suite, name)                                      \
  static void suite##_##name();                                \
  static const bool ran_##suite##_##name = (suite##_##name(), true); \
  static void suite##_##name()
#define TEST_F TEST
#define GTEST_SKIP() std::cerr
#define ASSERT_TRUE(condition) static_cast<void>(condition)

namespace onnxruntime {

struct MLFloat16 {
  explicit MLFloat16(float value) : value(value) {}
  float value;
};
struct BFloat16 : MLFloat16 {
  using MLFloat16::MLFloat16;
};
enum class TransformerLevel { Default, All };
constexpr const char* kMLDomain = "ai.onnx.ml";

struct SessionOptions {
  struct {
    auto& AddConfigEntry(const char* key, const char* value) {
      entries += std::string(key) + "=" + value;
      return *this;
    }
    bool IsOK() const { return true; }
    std::string entries;
  } config_options;
  TransformerLevel graph_optimization_level = TransformerLevel::All;
};

inline std::string Json(const std::string& text) { return '"' + text + '"'; }
inline std::string Json(double value) {
  char text[40];
  snprintf(text, sizeof text, "%.17g", value);
  return "{\"float\": \"" + std::string(text) + "\"}";
}
inline std::string Json(const MLFloat16& half) { return Json(half.value); }
template <typename T, typename = std::enable_if_t<std::is_integral_v<T>>>
std::string Json(T value) { return std::to_string(value); }
template <typename T>
std::string Json(const std::vector<T>& values) {
  std::string text;
  for (const T& value : values) text += (text.empty() ? "" : ",") + Json(value);
  return "[" + text + "]";
}

template <typename T>
std::string TypeName() {
  if (std::is_same_v<T, bool>) return "bool";
  if (std::is_same_v<T, MLFloat16>) return "float16";
  if (std::is_same_v<T, BFloat16>) return "bfloat16";
  const char* kind = std::is_floating_point_v<T> ? "float" : (std::is_signed_v<T> ? "int" : "uint");
  return kind + std::to_string(8 * sizeof(T));
}

class OpTester {
 public:
  OpTester(const char* op, int opset = 7, const char* domain = "") {
    Note("node", Json(op) + "," + Json(opset) + "," + Json(domain));
  }
  template <typename T>
  void AddAttribute(const char* name, T value) { Note("attribute", Json(name) + "," + Json(value)); }
  template <typename T>
  void AddInput(const char* name, std::vector<int64_t> dims, std::initializer_list<T> values) {
    NoteTensor<T>("input", name, dims, values);
  }
  template <typename T>
  void AddOutput(const char* name, std::vector<int64_t> dims, std::initializer_list<T> values) {
    NoteTensor<T>("output", name, dims, values);
  }
  template <typename T>
  void AddOptionalInputEdge() { Note("input", Json("")); }
  template <typename T>
  void AddOptionalOutputEdge() { Note("output", Json("")); }
  void SetOutputTolerance(float absolute, float relative) { Note("tolerance", Json(absolute) + "," + Json(relative)); }
  OpTester& Config(const SessionOptions& options) {
    return Note("options", Json(options.config_options.entries) + "," + Json(int(options.graph_optimization_level)));
  }
  OpTester& ConfigEp(std::unique_ptr<std::string>&& provider) { return Note("provider", Json(*provider)); }
  void RunWithConfig() { printf("[%s]\n", notes_.substr(1).c_str()); }

 private:
  template <typename T>
  void NoteTensor(const char* role, const char* name, const std::vector<int64_t>& dims, const std::vector<T>& values) {
    Note(role, Json(name) + "," + Json(TypeName<T>()) + "," + Json(dims) + "," + Json(values));
  }
  OpTester& Note(const char* kind, const std::string& items) {
    notes_ += ",[" + Json(kind) + "," + items + "]";
    return *this;
  }
  std::string notes_;
};

}  // namespace onnxruntime
