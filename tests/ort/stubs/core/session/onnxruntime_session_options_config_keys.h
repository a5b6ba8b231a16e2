#pragma once

constexpr const char* kOrtSessionOptionsDisableCPUEPFallback = "no-fallback";
