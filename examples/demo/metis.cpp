#include "metis.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

namespace demo {
namespace {

using std::to_string;

// The lines of a file that are not comments, each as a list of numbers.
class line_reader {
 public:
  line_reader(std::istream& input, std::string name) : input_(input), name_(std::move(name)) {}

  // Returns false at the end of the file.
  bool next(std::vector<std::int64_t>& numbers) {
    constexpr std::string_view spaces = " \t\r";
    do {
      ++line_;
      if (!std::getline(input_, text_)) {
        if (input_.bad()) fail("cannot be read");
        return false;
      }
    } while (!text_.empty() && text_.front() == '%');

    numbers.clear();
    for (std::size_t start = text_.find_first_not_of(spaces); start != std::string::npos;) {
      const std::size_t end = text_.find_first_of(spaces, start);
      numbers.push_back(parse(std::string_view(text_).substr(start, end - start)));
      start = text_.find_first_not_of(spaces, end);
    }
    return true;
  }

  std::int64_t line() const { return line_; }

  [[noreturn]] void fail(const std::string& message) const { fail_at(line_, message); }

  [[noreturn]] void fail_at(std::int64_t line, const std::string& message) const {
    throw std::runtime_error(name_ + ":" + to_string(line) + ": " + message);
  }

 private:
  std::int64_t parse(std::string_view word) const {
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error == std::errc() && end == word.data() + word.size() && number >= 0) return number;

    std::string shown(word.substr(0, 24));
    std::replace_if(shown.begin(), shown.end(), [](unsigned char c) { return std::isprint(c) == 0; }, '?');
    fail("expected a whole number from 0 to 2^63 - 1, but found '" + shown + "'");
  }

  std::istream& input_;
  std::string name_;
  std::string text_;
  std::int64_t line_ = 0;
};

struct header {
  std::int64_t line;
  std::int32_t vertex_count;
  std::int64_t edge_count;
  std::size_t numbers_before_edges;  // the vertex's size and weights
  std::size_t numbers_per_edge;      // the neighbour, and perhaps a weight
};

struct vertex {
  std::int64_t line;
  std::vector<std::int32_t> neighbours;  // counted from 0, in ascending order
};

header read_header(line_reader& lines) {
  std::vector<std::int64_t> numbers;
  while (numbers.empty() && lines.next(numbers)) {
  }
  if (numbers.size() < 2 || numbers.size() > 4)
    lines.fail("expected the header 'VERTICES EDGES [FMT [NCON]]'");
  numbers.resize(4);
  const std::int64_t vertex_count = numbers[0];
  const std::int64_t format = numbers[2];
  const std::int64_t weight_count = numbers[3];

  constexpr std::int32_t most = std::numeric_limits<std::int32_t>::max();
  if (vertex_count < 1 || vertex_count > most) {
    lines.fail("the number of vertices must be from 1 to " + to_string(most));
  }
  if (format > 111 || format / 10 % 10 > 1 || format % 10 > 1) {
    lines.fail("FMT must be at most three digits, each 0 or 1");
  }
  const bool has_sizes = format >= 100;
  const bool has_vertex_weights = format / 10 % 10 == 1;
  const bool has_edge_weights = format % 10 == 1;
  if (weight_count > 0 && !has_vertex_weights) lines.fail("NCON is given, but FMT has no vertex weights");

  const std::size_t weights = has_vertex_weights ? std::max<std::size_t>(weight_count, 1) : 0;
  return {lines.line(), static_cast<std::int32_t>(vertex_count), numbers[1], weights + (has_sizes ? 1 : 0),
          has_edge_weights ? 2U : 1U};
}

// `number` counts from 1, as the file does.
vertex read_vertex(line_reader& lines, const header& format, std::int64_t number) {
  std::vector<std::int64_t> numbers;
  if (!lines.next(numbers)) {
    lines.fail("the file ends after " + to_string(number - 1) + " of " + to_string(format.vertex_count) +
               " vertices");
  }
  const auto fail = [&](const std::string& what) { lines.fail("vertex " + to_string(number) + " " + what); };
  if (numbers.size() < format.numbers_before_edges)
    fail("lacks the size or weights that the header promises");
  if ((numbers.size() - format.numbers_before_edges) % format.numbers_per_edge != 0) {
    fail("has a neighbour with no edge weight");
  }

  vertex result{lines.line(), {}};
  for (std::size_t i = format.numbers_before_edges; i < numbers.size(); i += format.numbers_per_edge) {
    if (numbers[i] < 1 || numbers[i] > format.vertex_count) {
      fail("lists " + to_string(numbers[i]) + ", which is not from 1 to " + to_string(format.vertex_count));
    }
    if (numbers[i] == number) fail("lists itself");
    result.neighbours.push_back(static_cast<std::int32_t>(numbers[i] - 1));
  }
  std::sort(result.neighbours.begin(), result.neighbours.end());
  const auto repeated = std::adjacent_find(result.neighbours.begin(), result.neighbours.end());
  if (repeated != result.neighbours.end()) fail("lists " + to_string(*repeated + 1) + " twice");
  return result;
}

// Each edge is listed from both of its ends, and becomes one face.
std::vector<face> pair_edges(const std::vector<vertex>& vertices, const line_reader& lines) {
  std::vector<face> faces;
  for (std::int32_t from = 0; from < static_cast<std::int32_t>(vertices.size()); ++from) {
    for (const std::int32_t to : vertices[from].neighbours) {
      const vertex& other = vertices[to];
      if (!std::binary_search(other.neighbours.begin(), other.neighbours.end(), from)) {
        lines.fail_at(vertices[from].line, "vertex " + to_string(from + 1) + " lists " + to_string(to + 1) +
                                               ", which does not list it back on line " +
                                               to_string(other.line));
      }
      if (from < to) faces.push_back({from, to});
    }
  }
  return faces;
}

}  // namespace

mesh read_metis(std::istream& input, const std::string& name) {
  line_reader lines(input, name);
  const header format = read_header(lines);

  // Nothing is reserved: a damaged header can promise any size.
  std::vector<vertex> vertices;
  for (std::int64_t number = 1; number <= format.vertex_count; ++number) {
    vertices.push_back(read_vertex(lines, format, number));
  }
  for (std::vector<std::int64_t> numbers; lines.next(numbers);) {
    if (!numbers.empty()) lines.fail("more vertices than the header's " + to_string(format.vertex_count));
  }

  mesh result{format.vertex_count, pair_edges(vertices, lines)};
  if (static_cast<std::int64_t>(result.faces.size()) != format.edge_count) {
    lines.fail_at(format.line, "the header has " + to_string(format.edge_count) +
                                   " edges, but the file lists " + to_string(result.faces.size()));
  }
  return result;
}

mesh read_metis(const std::string& path) {
  std::ifstream input(path, std::ios::binary);
  if (!input) throw std::system_error(errno, std::generic_category(), path);
  return read_metis(input, path);
}

}  // namespace demo
