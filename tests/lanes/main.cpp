// Compares every operation of the lane types with plain C++, on awkward numbers, for each instruction set
// that this machine runs. It needs no library, so that it runs wherever the core does.

#include <bit>
#include <cmath>
#include <cstdio>
#include <limits>
#include <twixt/settings.hpp>

#include "lanes/instruction_sets.hpp"
#include "probes.hpp"

namespace lanes_test {
namespace {

constexpr unsigned samples = 16;
static_assert(rows == samples * samples);

template <class T>
void pair_up(const T (&values)[samples], Operands<T>& operands) {
  for (unsigned row = 0; row < rows; ++row) {
    operands.a[row] = values[row / samples];
    operands.b[row] = values[row % samples];
  }
}

template <class T>
void fill_reals(Operands<T>& operands) {
  using Limits = std::numeric_limits<T>;
  pair_up<T>({Limits::quiet_NaN(), -Limits::infinity(), Limits::lowest(), -3, T{-1} / 3, -T{0}, 0,
              Limits::denorm_min(), Limits::min(), T{1} / 10, 1, 1 + Limits::epsilon(), 2.5, 1e9,
              Limits::max(), Limits::infinity()},
             operands);
}

// The bits of a NaN are not promised.
template <class T>
bool same(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    return a == b ? std::signbit(a) == std::signbit(b) : std::isnan(a) && std::isnan(b);
  } else {
    return a == b;
  }
}

class Judge {
 public:
  int faults(const Inputs& in, const Results& out) {
    reals(in.floats, out.floats, out.width);
    reals(in.doubles, out.doubles, (out.width + 1) / 2);
    ints(in.ints, out.ints);
    for (row_ = 0; row_ < rows; ++row_) {
      expect("join", out.joined[row_], static_cast<float>(in.doubles.b[row_]));
      expect("half", out.widened[row_], in.floats.b[row_]);
      for (unsigned i = 0; i < 4; ++i) {
        expect("load_groups", out.columns[i][row_], in.groups[rows - 1 - row_][i]);
        for (unsigned last = 0; last < 4; ++last)
          expect("store_groups", out.groups[last][row_][i], i <= last ? in.groups[rows - 1 - row_][i] : 0);
      }
    }
    return faults_;
  }

 private:
  template <class T, class Wanted>
  void expect(const char* operation, T found, Wanted wanted) {
    constexpr int most_shown = 20;
    if (same(found, static_cast<T>(wanted)) || ++faults_ > most_shown) return;
    std::printf("%s on %d bytes is wrong in row %u\n", operation, static_cast<int>(sizeof(T)), row_);
  }

#define EXPECT(name, over_lanes, plain) expect(#name, out.name[row_], plain);
  template <class T>
  void reals(const Operands<T>& in, const RealResults<T>& out, unsigned width) {
    for (row_ = 0; row_ < rows; ++row_) {
      const T a = in.a[row_], b = in.b[row_];
      REAL_OPERATIONS(EXPECT)
      unsigned less = 0;
      for (unsigned lane = 0; lane < width; ++lane) less += a < in.b[row_ / width * width + lane] ? 1 : 0;
      expect("lane_bits", out.lane_bit[row_], a < b);
      expect("any_set", out.any[row_], less > 0);
      expect("all_set", out.all[row_], less == width);
    }
  }

  void ints(const Operands<std::uint32_t>& in, const IntResults<std::uint32_t>& out) {
    for (row_ = 0; row_ < rows; ++row_) {
      const std::uint32_t a = in.a[row_], b = in.b[row_];
      INT_OPERATIONS(EXPECT)
    }
  }
#undef EXPECT

  unsigned row_ = 0;
  int faults_ = 0;
};

Inputs make_inputs() {
  Inputs in{};
  fill_reals(in.floats);
  fill_reals(in.doubles);
  pair_up<std::uint32_t>({0, 1, 2, 31, 0xffff, 0x10000, 0xffffff, 0x1000001, 0x1000003, 0x3f800000,
                          0x7fffffff, 0x80000000, 0x80000001, 0xdeadbeef, 0xfffffffe, 0xffffffff},
                         in.ints);
  for (unsigned i = 0; i < rows * 4; ++i) in.groups[i / 4][i % 4] = static_cast<float>(i);
  return in;
}

}  // namespace
}  // namespace lanes_test

int main() {
  using namespace lanes_test;
  using twixt::Kernel;
  // Static, since WebAssembly's stack is small.
  static const Inputs in = make_inputs();
  static Results results[3];
  Results* out = results;
  int faults = 0;
  for (const Kernel kernel : {Kernel::scalar, Kernel::sse2, Kernel::neon, Kernel::wasm_simd, Kernel::avx2}) {
    const Probes* probes = twixt::detail::choose_kernels<Probes>(kernel);
    if (probes == nullptr) continue;
    probes->run(in, *out);
    const int found = Judge{}.faults(in, *out);
    std::printf("width %u: %d faults\n", out++->width, found);
    faults += found;
  }
  return faults == 0 && out != results ? 0 : 1;
}
