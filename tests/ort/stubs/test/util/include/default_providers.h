#pragma once

inline auto DefaultCpuExecutionProvider() { return std::make_unique<std::string>("cpu"); }
inline auto DefaultCudaExecutionProvider() { return std::make_unique<std::string>("cuda"); }
