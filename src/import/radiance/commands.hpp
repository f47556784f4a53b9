#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/math/vector.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import::radiance {

/// The words of one command, which are taken from the front.
class Arguments {
public:
    Arguments(std::vector<std::string> words, SourceLocation where)
        : words_(std::move(words)), where_(std::move(where)) {}

    bool at_end() const { return next_ == words_.size(); }
    /// Empty at the end.
    std::string_view peek() const { return at_end() ? "" : std::string_view(words_[next_]); }
    /// Takes the next word if it is this one.
    bool take(std::string_view wanted);

    std::string word();
    double number(double lowest = -1e12, double highest = 1e12);
    int integer(int lowest, int highest);
    Vec3d triple() { return {number(), number(), number()}; }

    const std::vector<std::string>& all() const { return words_; }
    const SourceLocation& where() const { return where_; }
    [[noreturn]] void fail(const std::string& cause) const { throw InputError(where_, cause); }
    /// For what Radiance could do, and we cannot. The message says how to get round that.
    [[noreturn]] void refuse(const std::string& what) const;

private:
    std::vector<std::string> words_;
    std::size_t next_ = 0;
    SourceLocation where_;
};

/// Splits a line as a shell would, into the commands of a pipeline. A backslash is a plain letter,
/// as on Windows, unless a blank follows it.
std::vector<Arguments> split_pipeline(std::string_view line, const SourceLocation& where);

std::optional<double> as_number(std::string_view word);

// Each gives the scene text that its namesake would write.
std::string genbox(Arguments& arguments);
std::string gensky(Arguments& arguments);
std::string gendaylit(Arguments& arguments);

}  // namespace balmer::import::radiance
