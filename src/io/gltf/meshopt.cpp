#include "io/gltf/meshopt.hpp"

#ifdef TWIXT_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

namespace twixt::io::gltf {

#ifdef TWIXT_HAS_MESHOPT

namespace {

using Mode = MeshoptStream::Mode;
using Filter = MeshoptStream::Filter;

/// The extension's rules. The library asserts them, so they are checked first.
bool is_valid(const MeshoptStream& stream) {
  constexpr std::size_t largest_stride = 256;
  const std::size_t stride = stream.stride;
  if (stream.mode != Mode::attributes) {
    return (stride == 2 || stride == 4) && stream.filter == Filter::none &&
           (stream.mode == Mode::indices || stream.count % 3 == 0);
  }
  if (stream.filter == Filter::octahedral) return stride == 4 || stride == 8;
  if (stream.filter == Filter::quaternion) return stride == 8;
  return stride > 0 && stride % 4 == 0 && stride <= largest_stride;
}

}  // namespace

bool has_meshopt() { return true; }

Result<std::string> decompress(const MeshoptStream& stream) {
  if (!is_valid(stream)) return Error{"its meshopt mode, filter, stride and count do not go together"};
  const Error damaged{"its meshopt data is damaged, or is too new for this libmeshoptimizer"};
  // No codec of the extension shrinks data this much, so a few bytes cannot claim much memory.
  constexpr std::size_t best_ratio = 2048;
  if (stream.count * stream.stride / best_ratio > stream.bytes.size()) return damaged;

  std::string out(stream.count * stream.stride, '\0');
  const auto* data = reinterpret_cast<const unsigned char*>(stream.bytes.data());
  const std::size_t size = stream.bytes.size();
  const int status = stream.mode == Mode::attributes
                         ? meshopt_decodeVertexBuffer(out.data(), stream.count, stream.stride, data, size)
                     : stream.mode == Mode::triangles
                         ? meshopt_decodeIndexBuffer(out.data(), stream.count, stream.stride, data, size)
                         : meshopt_decodeIndexSequence(out.data(), stream.count, stream.stride, data, size);
  if (status != 0) return damaged;
  if (stream.filter == Filter::octahedral) meshopt_decodeFilterOct(out.data(), stream.count, stream.stride);
  if (stream.filter == Filter::quaternion) meshopt_decodeFilterQuat(out.data(), stream.count, stream.stride);
  if (stream.filter == Filter::exponential) meshopt_decodeFilterExp(out.data(), stream.count, stream.stride);
  return out;
}

#else

bool has_meshopt() { return false; }

Result<std::string> decompress(const MeshoptStream&) {
  return Error{
      "the model is compressed with meshopt, and this Twixt was built without libmeshoptimizer; export "
      "without compression, or build with that library"};
}

#endif

}  // namespace twixt::io::gltf
