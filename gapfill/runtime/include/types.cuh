// The element types, under the names that gapfill.core.elements gives them. CUDA's own half headers
// are left out: they need a toolkit, and take longer to compile than most kernels.
#pragma once

using i8 = signed char;
using i16 = short;
using i32 = int;
using i64 = long long;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;

template <class A, class B> constexpr bool is_same = false;
template <class A> constexpr bool is_same<A, A> = true;

template <bool Condition, class Yes, class No> struct Choice { using type = Yes; };
template <class Yes, class No> struct Choice<false, Yes, No> { using type = No; };
template <bool Condition, class Yes, class No>
using Choose = typename Choice<Condition, Yes, No>::type;

// The unsigned integer of 1, 2, 4 or 8 bytes.
template <int Bytes>
using Unsigned = Choose<Bytes == 1, u8, Choose<Bytes == 2, u16, Choose<Bytes == 4, u32, u64>>>;

template <class To, class From>
__device__ __forceinline__ To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
#ifdef ON_HOST
  __builtin_memcpy(&to, &from, sizeof to);
#else
  memcpy(&to, &from, sizeof to);
#endif
  return to;
}

// The half types only store: they convert to float, and back to the nearest even value.
struct f16 {
  u16 bits;
  f16() = default;
#ifdef ON_HOST
  explicit f16(float value) {
    const u32 sign = bit_cast<u32>(value) >> 16 & 0x8000, size = bit_cast<u32>(fabsf(value));
    if (value != value) bits = 0x7FFF;
    else if (fabsf(value) >= 65520) bits = sign | 0x7C00;
    else if (fabsf(value) < 0x1p-14f) bits = sign | u32(rintf(fabsf(value) * 0x1p24f));
    else bits = sign | (size - (112 << 23) + 0xFFF + (size >> 13 & 1)) >> 13;
  }
  explicit operator float() const {
    const u32 size = u32(bits & 0x7FFF) << 13;
    const float value = size >= 0x7C00 << 13 ? bit_cast<float>(size | 0x7F800000)
                                             : bit_cast<float>(size) * 0x1p112f;
    return bits & 0x8000 ? -value : value;
  }
#else
  __device__ explicit f16(float value) { asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value)); }
  __device__ explicit operator float() const {
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
  }
#endif
};

struct bf16 {
  u16 bits;
  bf16() = default;
  __device__ explicit bf16(float value) {
#if defined(ON_HOST) || CAPABILITY < 80
    const u32 wide = bit_cast<u32>(value);
    bits = value != value ? 0x7FFF : (wide + 0x7FFF + (wide >> 16 & 1)) >> 16;
#else
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
#endif
  }
  __device__ explicit operator float() const { return bit_cast<float>(u32(bits) << 16); }
};

template <class T> constexpr bool is_half = is_same<T, f16> || is_same<T, bf16>;
template <class T> constexpr bool is_float = is_half<T> || is_same<T, float> || is_same<T, double>;

// The type that arithmetic on T is done in.
template <class T> using Arithmetic = Choose<is_half<T>, float, T>;

// Two floats as neighbouring halves, which a GPU converts in one instruction.
template <class Half>
__device__ __forceinline__ u32 pack_halves(float first, float second) {
#if defined(ON_HOST) || CAPABILITY < 80
  return Half(first).bits | u32(Half(second).bits) << 16;
#else
  u32 pair;
  if constexpr (is_same<Half, f16>) {
    asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
  } else {
    asm("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(second), "f"(first));
  }
  return pair;
#endif
}

struct alignas(8) c64 { float real, imaginary; };
struct alignas(16) c128 { double real, imaginary; };
