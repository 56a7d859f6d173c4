#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace twixt::test {

inline std::string base64(const std::string& bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
    const auto byte = [&](std::size_t i) {
      return i < bytes.size() ? static_cast<unsigned char>(bytes[i]) : 0U;
    };
    text += digits[(byte(bit / 8) << 8U | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63U];
  }
  return text.append((4 - text.size() % 4) % 4, '=');
}

/// Writes small glTF models. Each call gives a piece of JSON for the next.
class GltfBuilder {
 public:
  /// The index of a new accessor of floats.
  std::string floats(const std::string& type, const std::vector<float>& numbers) {
    return accessor(type, numbers, R"("componentType": 5126)");
  }

  template <class Number>
  std::string accessor(const std::string& type, const std::vector<Number>& numbers,
                       const std::string& members) {
    const std::map<std::string, std::size_t> sizes{
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const std::size_t size = numbers.size() * sizeof(Number);
    std::string index = std::to_string(count_++);
    add(views_, R"({"buffer": 0, "byteOffset": )" + std::to_string(bytes.size()) + R"(, "byteLength": )" +
                    std::to_string(size) + "}");
    add(accessors_, R"({"bufferView": )" + index + R"(, "type": ")" + type + R"(", "count": )" +
                        std::to_string(numbers.size() / sizes.at(type)) + ", " + members + "}");
    bytes.append(reinterpret_cast<const char*>(numbers.data()), size);
    bytes.resize((bytes.size() + 3) / 4 * 4);
    return index;
  }

  static std::string node(int index, const std::string& path) {
    return R"({"node": )" + std::to_string(index) + R"(, "path": ")" + path + "\"}";
  }
  static std::string pointer(const std::string& text) {
    return R"({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": ")" + text + "\"}}}";
  }

  /// Adds a channel to the animation that is being written.
  void channel(const std::string& target, const std::vector<float>& times, const std::string& output,
               const std::string& interpolation = "LINEAR") {
    add(channels_, R"({"sampler": )" + std::to_string(samplers_count_++) + R"(, "target": )" + target + "}");
    add(samplers_, R"({"input": )" + floats("SCALAR", times) + R"(, "output": )" + output +
                       R"(, "interpolation": ")" + interpolation + "\"}");
  }

  void end_animation(const std::string& name) {
    add(animations_, R"({"name": ")" + name + R"(", "samplers": [)" + samplers_ + R"(], "channels": [)" +
                         channels_ + "]}");
    samplers_.clear();
    channels_.clear();
    samplers_count_ = 0;
  }

  /// `members` are the rest of the top level. With no `uri`, the buffer is embedded.
  std::string text(const std::string& members, const std::string& uri = "") const {
    return "{\"asset\": {\"version\": \"2.0\"},\n" + members + ",\n\"animations\": [" + animations_ +
           "],\n\"accessors\": [" + accessors_ + "],\n\"bufferViews\": [" + views_ +
           "],\n\"buffers\": [{\"byteLength\": " + std::to_string(bytes.size()) + R"(, "uri": ")" +
           (uri.empty() ? "data:application/octet-stream;base64," + base64(bytes) : uri) + "\"}]}\n";
  }

  std::string bytes;

 private:
  static void add(std::string& list, const std::string& item) {
    list += (list.empty() ? "\n  " : ",\n  ") + item;
  }

  std::string views_, accessors_, samplers_, channels_, animations_;
  int count_ = 0;
  int samplers_count_ = 0;
};

}  // namespace twixt::test
