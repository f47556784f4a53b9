#include "document.hpp"

#include <map>
#include <ranges>
#include <unordered_map>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "balmer/import/text.hpp"

#include "values.hpp"

namespace balmer::import::mitsuba {
namespace {

/// Of elements, counting through includes.
constexpr int deepest_element = 64;

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
    return std::ranges::to<std::vector>(std::views::keys(map));
}

/// What each $name stands for. The first definition of a name holds.
class Definitions {
public:
    explicit Definitions(std::span<const std::string> given) {
        for (const std::string& text : given) {
            const std::size_t equals = text.find('=');
            if (equals == 0 || equals == std::string::npos) {
                throw UsageError(fmt::format("a definition is name=value, not \"{}\"", text));
            }
            entries_[text.substr(0, equals)] = {text.substr(equals + 1), false};
        }
    }

    void add_default(const std::string& name, const std::string& value) {
        entries_.try_emplace(name, Entry{value}).first->second.is_used = true;
    }

    std::string expand(std::string_view text, const SourceLocation& where, Context& context) {
        std::string result;
        for (std::size_t sign = 0; (sign = text.find('$')) != std::string_view::npos;) {
            result += text.substr(0, sign);
            text.remove_prefix(sign + 1);
            auto& [name, entry] = longest_at_start(text, where);
            entry.is_used = true;
            context.count_repeated_text(entry.value.size(), where);
            result += entry.value;
            text.remove_prefix(name.size());
        }
        return result += text;
    }

    void check_all_used() const {
        for (const auto& [name, entry] : entries_) {
            if (!entry.is_used) throw UsageError(fmt::format("the scene has no ${}", name));
        }
    }

private:
    struct Entry {
        std::string value;
        bool is_used = false;
    };
    using Entries = std::map<std::string, Entry, std::less<>>;

    Entries::value_type& longest_at_start(std::string_view text, const SourceLocation& where) {
        constexpr std::size_t longest_name = 100;
        text = text.substr(0, longest_name);
        const std::string_view word = text.substr(0, text.find_first_of("$ ,/\\"));
        for (std::size_t size = word.size(); size > 0; --size) {
            if (const auto found = entries_.find(word.substr(0, size)); found != entries_.end())
                return *found;
        }
        throw InputError(where, unknown_word("$name", word, keys_of(entries_)));
    }

    Entries entries_;
};

class XmlFile {
public:
    XmlFile(const std::filesystem::path& path, std::string text)
        : folder_(path.parent_path()), text_(std::move(text)), lines_(whole_file(path), text_) {
        const pugi::xml_parse_result parsed = document_.load_buffer_inplace(
            text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
        if (!parsed) {
            throw InputError(at(parsed.offset),
                             fmt::format("this is not valid XML: {}", parsed.description()));
        }
    }

    pugi::xml_node root() const { return document_.document_element(); }
    const std::filesystem::path& folder() const { return folder_; }

    /// Whether it is from before Mitsuba 2.
    bool is_old() const {
        const std::string_view version = root().attribute("version").value();
        return version.starts_with("0.") || version.starts_with("1.");
    }

    SourceLocation at(std::ptrdiff_t offset) const { return lines_.at(offset); }

private:
    std::filesystem::path folder_;
    std::string text_;
    LineIndex lines_;
    pugi::xml_document document_;
};

/// "intIOR" becomes "int_ior".
std::string snake_case(std::string_view name) {
    const auto is_small = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    if (name.size() == 1) return std::string(name);
    std::string result;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (i > 0 && is_small(name[i - 1]) && is_capital(name[i])) result += '_';
        result += name[i];
    }
    return lower_case(result);
}

/// Gives an old file's properties the names and forms of today's.
void upgrade(Plugin& plugin) {
    bool has_mapping = false;
    for (Property& property : plugin.properties) {
        property.name = snake_case(property.name);
        if (plugin.kind == "diffuse" && property.name == "diffuse_reflectance")
            property.name = "reflectance";
        has_mapping |= is_among(property.name, {"uscale", "vscale", "uoffset", "voffset"});
    }
    if (!has_mapping) return;
    const Transformd to_uv =
        scaling({plugin.number("uscale", 1), plugin.number("vscale", 1), 1}) *
        translation({plugin.number("uoffset", 0), plugin.number("voffset", 0), 0});
    plugin.properties.push_back({"to_uv", to_uv, plugin.where});
}

bool is_plugin(const Element& element) {
    return is_among(element.tag,
                    {"shape", "bsdf", "emitter", "texture", "sensor", "film", "sampler", "rfilter",
                     "integrator", "medium", "phase", "volume"}) ||
           (element.tag == "spectrum" && element.find("type") != nullptr);
}

class Parser {
public:
    Parser(std::span<const std::string> definitions, Context& context)
        : definitions_(definitions), context_(context) {}

    std::deque<Plugin> read(const std::filesystem::path& file) && {
        Plugin& scene = plugins_.emplace_back();
        scene.tag = "scene";
        scene.where = whole_file(file);
        read_file_into(scene, file, scene.where);
        definitions_.check_all_used();
        for (Plugin& plugin : plugins_) {
            for (Property& property : plugin.properties) {
                if (const auto* reference = property.get_if<Reference>())
                    property.value = named(reference->id, property.where);
            }
        }
        return std::move(plugins_);
    }

private:
    void read_file_into(Plugin& parent, const std::filesystem::path& path,
                        const SourceLocation& where) {
        const XmlFile file(path, context_.read(path, where));
        const Element root = element_of(file.root(), file);
        if (root.tag == "scene") {
            read_children(parent, file.root(), file);
        } else if (is_plugin(root)) {
            read_plugin(parent, root, file.root(), file);
        } else {
            throw InputError(root.where, "this XML is not a Mitsuba scene: it has no <scene>");
        }
    }

    Element element_of(pugi::xml_node node, const XmlFile& file) {
        Element element{node.name(), {}, file.at(node.offset_debug() - 1)};
        for (const pugi::xml_attribute attribute : node.attributes()) {
            element.attributes.emplace_back(
                attribute.name(), definitions_.expand(attribute.value(), element.where, context_));
        }
        return element;
    }

    void read_children(Plugin& parent, pugi::xml_node node, const XmlFile& file) {
        for (const pugi::xml_node child : node.children()) {
            if (child.type() == pugi::node_element) read_element(parent, child, file);
        }
    }

    void read_element(Plugin& parent, pugi::xml_node node, const XmlFile& file) {
        const Element element = element_of(node, file);
        const SourceLocation& where = element.where;
        const Nesting nesting(depth_, deepest_element, "element", where);
        if (is_plugin(element)) return read_plugin(parent, element, node, file);
        if (element.tag == "transform") {
            parent.properties.push_back({name_of(element), read_transform(node, file), where});
            return;
        }
        if (element.tag == "default") {
            definitions_.add_default(name_of(element), element.require("value"));
        } else if (element.tag == "alias") {
            add_id(element.require("as"), named(element.require("id"), where), where);
        } else if (element.tag == "path") {
            const std::string& name = element.require("value");
            context_.add_folder(input_path(name, folder_for(name, file)), where);
        } else if (element.tag == "include") {
            include(parent, element, file);
        } else {
            Property::Value value = read_value(element, context_);
            parent.properties.push_back(
                {element.tag == "ref" ? element.optional("name") : name_of(element),
                 std::move(value), where});
        }
        if (!node.find_child([](auto child) { return child.type() == pugi::node_element; }).empty())
            throw InputError(where, fmt::format("<{}> cannot hold other elements", element.tag));
    }

    void read_plugin(Plugin& parent, const Element& element, pugi::xml_node node,
                     const XmlFile& file) {
        element.allow({"type", "id", "name", "version"});
        Plugin& plugin = plugins_.emplace_back();
        plugin.tag = element.tag == "spectrum" ? "texture" : element.tag;
        plugin.kind = element.require("type");
        plugin.id = element.optional("id");
        plugin.where = element.where;
        if (!plugin.id.empty()) add_id(plugin.id, &plugin, plugin.where);
        parent.properties.push_back({element.optional("name"), &plugin, plugin.where});
        read_children(plugin, node, file);
        if (file.is_old()) upgrade(plugin);
    }

    Transformd read_transform(pugi::xml_node node, const XmlFile& file) {
        Transformd transform;
        for (const pugi::xml_node step : node.children()) {
            if (step.type() == pugi::node_element)
                transform = read_step(element_of(step, file)) * transform;
        }
        return transform;
    }

    void include(Plugin& parent, const Element& element, const XmlFile& file) {
        const std::string& name = element.require("filename");
        const std::size_t count = parent.properties.size();
        read_file_into(parent, find_input(name, folder_for(name, file), element.where),
                       element.where);
        if (element.find("name") != nullptr && parent.properties.size() == count + 1)
            parent.properties.back().name = name_of(element);
    }

    /// An include or a path is first sought beside the file that names it.
    std::filesystem::path folder_for(const std::string& name, const XmlFile& file) const {
        std::error_code ignored;
        const bool is_beside = std::filesystem::exists(input_path(name, file.folder()), ignored);
        return is_beside ? file.folder() : context_.folder_of(name);
    }

    static const std::string& name_of(const Element& element) {
        const std::string& name = element.require("name");
        if (name.empty()) throw InputError(element.where, "the name is empty");
        return name;
    }

    void add_id(const std::string& id, Plugin* plugin, const SourceLocation& where) {
        const auto [entry, is_new] = ids_.try_emplace(id, plugin);
        if (is_new) return;
        throw InputError(where, fmt::format("the id {} is already used at {}", quoted_word(id),
                                            to_string(entry->second->where)));
    }

    Plugin* named(const std::string& id, const SourceLocation& where) const {
        if (const auto found = ids_.find(id); found != ids_.end()) return found->second;
        throw InputError(where, unknown_word("id", id, keys_of(ids_)));
    }

    Definitions definitions_;
    Context& context_;
    std::deque<Plugin> plugins_;
    std::unordered_map<std::string, Plugin*> ids_;
    int depth_ = 0;
};

}  // namespace

std::deque<Plugin> read_document(const std::filesystem::path& file,
                                 std::span<const std::string> definitions, Context& context) {
    return Parser(definitions, context).read(file);
}

}  // namespace balmer::import::mitsuba
